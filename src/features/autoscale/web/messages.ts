import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('autoscale', {
  en: {
    title: 'Autoscaling',
    text: 'While it is busy, this site grows from {{workers}} PHP workers to as many as {{most}}. They end when the rush does.',
    terms: '{{hours}} hours a month are included in the plan. Each further one costs {{fee}}.',
    notOffered: 'This plan has no autoscaling',
    notOfferedText: 'Its sites have a fixed number of PHP workers. A larger plan has more.',
    enabled: 'Autoscale this site',
    cap: 'Spending cap for the plan, in {{currency}} a month',
    capHint: 'Autoscaling pauses at this cost. Leave it empty for no cap.',
    save: 'Save',
    capped:
      'The spending cap is reached. This site gets no extra workers until you raise it or the next month begins.',
    used: 'Time with extra workers',
    usedNote: 'On this plan, since {{date}}',
    additional: 'Additional hours',
    cost: 'Cost so far',
    costNote: 'On the next invoice',
    minutes: '{{count}} min',
    minutesChart: 'Minutes with extra workers',
    workersChart: 'Most workers while scaled',
    advanced: 'Advanced autoscale',
    advancedText:
      'Each container raises how far this site can grow. A container costs {{price}}, and each {{step}} more workers in one {{stepPrice}}.',
    containers: 'Containers',
    perContainer: 'Workers per container',
    review: 'See the price',
    turnOnFirst: 'Turn autoscaling on first.',
    unchanged: 'That is what this site has now.',
    confirm: 'Confirm the change',
  },
})
