// Random, named and ordered identifiers.
import { v4, v5, v7, validate, version } from 'uuid';
console.log(validate(v4()), v4() !== v4(), version(v7()), v7() < v7());
console.log(v5('example.com', v5.DNS));
