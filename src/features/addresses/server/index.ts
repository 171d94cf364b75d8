import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { inLanguage } from '#platform/languages.ts'
import {
  addAddress,
  addressTypes,
  countriesNeedingState,
  editAddress,
  getAddressOptions,
  listAddresses,
  listCountries,
  removeAddress,
  validatePhone,
} from '../contract.ts'
import { changeAddress, createAddress, deleteAddress } from './manage-addresses.ts'
import { checkPhone, supportedCountries } from './phones.ts'

export { addBillingAddress, billingAddress } from './billing-address.ts'
export { cellInE164, checkPhone } from './phones.ts'

export const addresses: ServerFeature = {
  routes: [
    route(listAddresses, ({ work, actor, query }) => {
      const select = work.db.selectFrom('addresses').selectAll().where('client_id', '=', actor.clientId)
      const fields = { id: 'id', type: 'type', last_name: 'last_name', country: 'country' }
      return paginate(select, query, { fields, sortBy: 'id', sortOrder: 'ASC' }, (row) => row)
    }),
    route(getAddressOptions, ({ work }) => ({
      types: [...addressTypes],
      countries: inLanguage(work.cause.language, () => supportedCountries(false)),
      countries_needing_state: [...countriesNeedingState],
    })),
    route(addAddress, createAddress),
    route(editAddress, changeAddress),
    route(removeAddress, deleteAddress),
    route(validatePhone, ({ params, query }) => checkPhone(params.phone, query.country)),
    route(listCountries, ({ work, query }) =>
      inLanguage(work.cause.language, () => supportedCountries(query['2fa'] ?? false)),
    ),
  ],
}
