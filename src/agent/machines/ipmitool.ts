import type { Controller, Ipmi } from '#platform/ports/ipmi.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { CommandFailure, runCommand } from '../system/run-command.ts'
import { requireProgram } from './virsh.ts'

function chassisPower(
  { host, port, username, password, cipher_suite }: Controller,
  word: string,
): Promise<string> {
  const target = ['-I', 'lanplus', '-H', host, '-p', String(port), '-U', username]
  if (cipher_suite) target.push('-C', String(cipher_suite))
  // -E reads the password from the environment, where other users cannot see it. -N and -R bound the waiting.
  return runCommand(
    [requireProgram('ipmitool'), ...target, '-E', '-N', '1', '-R', '2', 'chassis', 'power', word],
    {
      env: { IPMI_PASSWORD: password },
      deadlineSeconds: 25,
    },
  ).catch((error: unknown) => {
    // IPMI gives no way to tell the two apart.
    throw error instanceof CommandFailure && error.complaint.includes('Unable to establish')
      ? new Refusal(
          'controller_unreachable',
          'The machine’s controller does not answer, or refused its login.',
        )
      : error
  })
}

async function readChassisPower(controller: Controller): Promise<'on' | 'off'> {
  const answer = await chassisPower(controller, 'status')
  const state = /^Chassis Power is (on|off)$/m.exec(answer)?.[1]
  if (state !== 'on' && state !== 'off') throw new Error(`The controller answered: ${answer}`)
  return state
}

export const ipmitool: Ipmi = {
  readChassisPower,
  async changeChassisPower(controller, change) {
    const isOn = (await readChassisPower(controller)) === 'on'
    if (change === (isOn ? 'on' : 'soft')) return
    // IPMI lets a controller refuse to cycle or reset a machine that is off.
    await chassisPower(controller, isOn ? change : 'on')
  },
}
