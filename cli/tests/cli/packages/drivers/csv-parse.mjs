// A parser as a transform stream.
import { Readable } from 'node:stream';
import { parse } from 'csv-parse';
setImmediate(() => console.log('immediate'));
for await (const row of Readable.from(['name,n\n"a,', ' b",1\n', 'é,2\n']).pipe(parse({ columns: true, cast: true }))) console.log(row);
parse('a,"b', (error) => console.log(error.code));
