import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('cloud-servers-server', {
  en: {
    'task.deliver': 'Set up {{hostname}}',
    'task.start': 'Start {{hostname}}',
    'task.stop': 'Stop {{hostname}}',
    'task.reboot': 'Reboot {{hostname}}',
    'task.connect': 'Turn on networking for {{hostname}}',
    'task.disconnect': 'Turn off networking for {{hostname}}',
    'task.resize': 'Resize {{hostname}}',
    'task.password': 'Set a new root password on {{hostname}}',
    'task.rebuild': 'Rebuild {{hostname}}',
    'task.snapshot': 'Take a snapshot of {{hostname}}',
    'task.restore': 'Restore {{hostname}} from a snapshot',
    'task.forget': 'Delete a snapshot of {{hostname}}',
    'step.create': 'Copy the image to a new disk',
    'step.configure': 'Apply the settings',
    'step.start': 'Start the server',
    'step.stop': 'Stop the server',
    'step.pause': 'Stop the server, if it runs',
    'step.resume': 'Start it again, if it ran',
    'step.erase': 'Erase the disk',
    'step.snapshot': 'Take the snapshot',
    'step.restore': 'Put the disk back',
    'step.forget': 'Delete the snapshot',
    'step.handOver': 'Hand the server over',
    readySubject: '{{hostname}} is ready',
    readyText:
      'Your server is starting. Sign in with:\n\nssh root@{{ip}}\n\nIts controls are in the portal:\n\n{{link}}',
  },
})
