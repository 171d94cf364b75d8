export { SalesInvitation } from './sales-invitation.tsx'
export { SupportChat } from './support-chat.tsx'
