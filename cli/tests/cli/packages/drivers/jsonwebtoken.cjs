// Signs and verifies with HMAC.
const jwt = require('jsonwebtoken');
const token = jwt.sign({ user: 7, iat: 1000 }, 'a test key');
console.log(token, jwt.verify(token, 'a test key'));
jwt.verify(token, 'another', (error) => console.log(error.message));
jwt.sign({ iat: 1000 }, 'a test key', { expiresIn: '1h' }, (_, old) => jwt.verify(old, 'a test key', (error) => console.log(error.name)));
