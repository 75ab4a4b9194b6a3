// Validation, with an asynchronous refinement.
import { z } from 'zod';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const User = z.object({ name: z.string().min(2), email: z.email(), site: z.url().optional(), age: z.number().int().default(7) });
console.log(User.parse({ name: 'Al', email: 'a@b.co', site: 'https://example.com/a' }));
console.log(User.safeParse({ name: 'A', email: 'no' }).error.issues.map((issue) => issue.message));
console.log((await z.string().refine((text) => sleep(10, text === 'x')).safeParseAsync('y')).success);
