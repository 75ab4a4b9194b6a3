// Dates and durations in UTC.
import { DateTime, Duration, Interval } from 'luxon';
const day = DateTime.fromISO('2024-02-28T22:30:00Z', { zone: 'utc' });
console.log(day.plus({ days: 2 }).toISO(), day.toFormat('yyyy LLL dd'));
console.log(Interval.after(day, Duration.fromObject({ hours: 36 })).length('days'));
