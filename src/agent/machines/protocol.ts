import { z } from 'zod'
import {
  countersSchema,
  hypervisorDescriptionSchema,
  machineIdSchema,
  machinePowerSchema,
  machineSchema,
  powerChanges,
  shutdownSeconds,
  snapshotNameSchema,
  type Hypervisor,
  type Machine,
} from '#platform/ports/hypervisor.ts'
import { chassisChanges, controllerSchema, type Ipmi } from '#platform/ports/ipmi.ts'
import type { Binder } from '../protocol.ts'

export type HypervisorCalls = Omit<Hypervisor, 'openConsole'>
export type MachineCalls = HypervisorCalls & Ipmi

/** A WebSocket at this path and a machine's id carries its console. */
export const CONSOLE_PATH = '/v1/console/'

const asking = { args: z.tuple([]), deadlineSeconds: 30 }
const changing = { reply: z.void(), deadlineSeconds: 900, changes: ([id]: unknown[]) => String(id) }
const ofMachine = { ...changing, args: z.tuple([machineSchema]), changes: ([{ id }]: [Machine]) => `${id}` }
const ofSnapshot = { ...changing, args: z.tuple([machineIdSchema, snapshotNameSchema]) }

/** The machine agent's protocol, in the manner of `bindOperations`. */
export function bindMachineOperations(bind: Binder<MachineCalls>): MachineCalls {
  return {
    describe: bind({
      ...asking,
      name: 'describe',
      reply: hypervisorDescriptionSchema,
      run: (driver) => driver.describe(),
    }),
    listMachines: bind({
      ...asking,
      name: 'listMachines',
      reply: z.array(machinePowerSchema),
      run: (driver) => driver.listMachines(),
    }),
    measureMachines: bind({
      ...asking,
      name: 'measureMachines',
      reply: z.array(countersSchema),
      run: (driver) => driver.measureMachines(),
    }),
    readConsoleLog: bind({
      ...asking,
      name: 'readConsoleLog',
      args: z.tuple([machineIdSchema]),
      reply: z.string(),
      run: (driver, args) => driver.readConsoleLog(...args),
    }),
    createMachine: bind({
      ...ofMachine,
      name: 'createMachine',
      run: (driver, args) => driver.createMachine(...args),
    }),
    configureMachine: bind({
      ...ofMachine,
      name: 'configureMachine',
      run: (driver, args) => driver.configureMachine(...args),
    }),
    setPower: bind({
      ...changing,
      name: 'setPower',
      args: z.tuple([machineIdSchema, z.enum(powerChanges)]),
      deadlineSeconds: shutdownSeconds + 60,
      run: (driver, args) => driver.setPower(...args),
    }),
    removeMachine: bind({
      ...changing,
      name: 'removeMachine',
      args: z.tuple([machineIdSchema]),
      run: (driver, args) => driver.removeMachine(...args),
    }),
    takeSnapshot: bind({
      ...ofSnapshot,
      name: 'takeSnapshot',
      run: (driver, args) => driver.takeSnapshot(...args),
    }),
    restoreSnapshot: bind({
      ...ofSnapshot,
      name: 'restoreSnapshot',
      run: (driver, args) => driver.restoreSnapshot(...args),
    }),
    removeSnapshot: bind({
      ...ofSnapshot,
      name: 'removeSnapshot',
      run: (driver, args) => driver.removeSnapshot(...args),
    }),
    readChassisPower: bind({
      ...asking,
      name: 'readChassisPower',
      args: z.tuple([controllerSchema]),
      reply: z.enum(['on', 'off']),
      run: (driver, args) => driver.readChassisPower(...args),
    }),
    changeChassisPower: bind({
      name: 'changeChassisPower',
      args: z.tuple([controllerSchema, z.enum(chassisChanges)]),
      reply: z.void(),
      deadlineSeconds: 60,
      changes: ([{ host, port }]) => `${host}:${port}`,
      run: (driver, args) => driver.changeChassisPower(...args),
    }),
  }
}
