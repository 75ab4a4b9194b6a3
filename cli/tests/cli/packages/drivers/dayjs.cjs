// Dates, with plugins.
const dayjs = require('dayjs');
for (const name of ['utc', 'duration', 'relativeTime']) dayjs.extend(require('dayjs/plugin/' + name));
const day = dayjs.utc('2024-02-28T22:30:00Z');
console.log(day.add(2, 'day').format('dddd D MMM YYYY HH:mm'), day.endOf('month').toISOString());
console.log(day.from(dayjs.utc('2024-01-01')), dayjs.duration(90, 'minutes').humanize());
