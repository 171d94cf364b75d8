import { siteRemoved } from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type InTransaction } from '#platform/http/route.ts'
import { invalid } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { digestOf, readKey, writeKey } from './rules/keys.ts'
import { createRequest, readRequest } from './rules/signing-request.ts'
import { announceExpiry } from './announce-expiry.ts'
import { forceHttps, install, releaseCertificate, uninstall } from './install.ts'
import { followDomains, letsEncryptJobs, switchLetsEncrypt } from './letsencrypt.ts'
import { checkOrder, describeRequest, order, orderJobs, orderReactions } from './order.ts'
import { describeLetsEncrypt } from './plan-letsencrypt.ts'
import { keyIfAsked, openKey } from './private-key.ts'
import { loadCertificate, pageOfCertificates, presentCertificate, readSiteSsl } from './read-certificates.ts'
import { removeCertificate, storeCertificate, storeRequest } from './store-certificates.ts'

async function answerWith({ work, note }: InTransaction, id: number): Promise<api.CertificateFiles> {
  const row = await loadCertificate(work, id)
  note({ id, common_name: row.common_name })
  return presentCertificate(row)
}

const holderOf = (call: {
  actor: { clientId: number }
  body: { site_id?: number | undefined }
}): Parameters<typeof storeRequest>[1] => ({
  clientId: call.actor.clientId,
  siteId: call.body.site_id,
})

const prepared = <Answer>(_: unknown, answer: Answer): Answer => answer

export const certificates: ServerFeature = {
  routes: [
    route(api.listCertificates, pageOfCertificates),
    route(api.getCertificate, {
      prepare: keyIfAsked,
      handle: async ({ work, params }, key) => ({
        ...presentCertificate(await loadCertificate(work, params.id)),
        ...key,
      }),
    }),
    route(api.readPrivateKey, async ({ work, params, note }) => {
      const { key, name } = await openKey(work, params.id)
      note({ common_name: name })
      return { key }
    }),
    route(api.importCertificate, async (call) =>
      answerWith(call, await storeCertificate(call.work, holderOf(call), call.body)),
    ),
    route(api.generateRequest, {
      prepare: ({ body }) => createRequest(body),
      handle: async (call, request) =>
        answerWith(call, await storeRequest(call.work, holderOf(call), request)),
    }),
    route(api.importRequest, {
      async prepare({ body }) {
        const [request, key] = [await readRequest(body.csr), readKey(body.key, body.passphrase)]
        if (key && digestOf(key) !== request.key_digest)
          throw invalid({ key: 'This key does not match the signing request' })
        return { ...request, key: key && writeKey(key) }
      },
      handle: async (call, request) =>
        answerWith(call, await storeRequest(call.work, holderOf(call), request)),
    }),
    route(api.decodeRequest, { prepare: ({ body }) => readRequest(body.csr), handle: prepared }),
    route(api.getRequestDetails, { prepare: describeRequest, handle: prepared }),
    route(api.orderCertificate, { prepare: checkOrder, handle: order }),
    route(api.deleteCertificate, async ({ work, params, note }) => {
      note({ common_name: await removeCertificate(work, params.id) })
      return null
    }),
    ...[api.getSiteSsl, api.getCloudAccountSsl].map((endpoint) =>
      route(endpoint, ({ work, params }) => readSiteSsl(work, params.id)),
    ),
    route(api.installCertificate, install),
    route(api.installCloudAccountCertificate, install),
    route(api.uninstallCertificate, ({ work, params }) => uninstall(work, params.id)),
    route(api.setForceHttps, forceHttps),
    route(api.getLetsEncrypt, {
      prepare: (call) => describeLetsEncrypt(call, call.params.id),
      handle: prepared,
    }),
    route(api.setLetsEncrypt, {
      prepare: ({ platform }) => Promise.resolve(Boolean(platform.ports.authorities.free)),
      handle: switchLetsEncrypt,
    }),
  ],
  jobs: [...letsEncryptJobs, ...orderJobs, announceExpiry],
  reactions: [followDomains, siteRemoved.on(releaseCertificate), ...orderReactions],
}
