import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('hardware-server', {
  en: {
    orderTitle: 'Order {{nickname}}',
    queueStep: 'Pass the order to our staff',
    deliver: 'Deliver {{name}}',
    withAddons: 'Deliver {{name}}, with {{addons}}',
    addon: '{{qty}} × {{name}}',
    noAddons: 'no add-ons',
    allowances: 'Change to {{name}}, with {{addons}}',
    contentDelivery: 'Content delivery: Asia-Pacific {{apac}}, shared SSL {{ssl}}',
    on: 'on',
    off: 'off',
    'follow.suspended': 'Take out of service',
    'follow.active': 'Put back in service',
    'follow.cancelled': 'End the service',
    cycleTitle: 'Cycle the power of {{hostname}}',
    resetTitle: 'Reset {{hostname}}',
    powerStep: 'Tell the machine’s controller',
    readySubject: '{{nickname}} is ready',
    readyText: 'It is yours, and its term starts today. {{note}}\n\n{{link}}',
  },
})
