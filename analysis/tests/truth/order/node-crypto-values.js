// Hashes and derived keys are real, and no random bytes to make answers at once.
// hosts: node
const crypto = require('crypto');
for (const name of ['md5', 'sha1', 'SHA224', 'RSA-SHA256', 'sha384', 'sha-512']) {
  const hash = crypto.createHash(name).update('é'.repeat(70));
  console.log(hash.copy().digest('base64url'), hash.update('ff', 'hex').digest().length);
  console.log(crypto.createHmac(name, 'k'.repeat(200)).update('a').update(Uint16Array.of(1)).digest('hex').slice(0, 16));
  console.log(crypto.pbkdf2Sync('secret', 'salt', 3, 70, name).toString('base64'));
}
try { crypto.createHash('nope'); } catch (error) { console.log(error.message); }
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
console.log(crypto.randomFillSync(Buffer.alloc(64), 2, 60).filter((_, at) => at < 2 || at > 61), crypto.randomInt(5, 6));
crypto.randomBytes(1, () => console.log('one byte'));
crypto.randomInt(9, () => console.log('integer'));
crypto.randomBytes(0, () => console.log('no bytes'));
console.log('end');
