// New files and folders keep their modes, a folder's time follows its entries, and `/dev/null` keeps nothing.
// hosts: node
const fs = require('fs');

const top = fs.mkdtempSync('/tmp/modes-');
fs.writeFileSync(`${top}/run`, '', { mode: 0o755 });
fs.writeFileSync(`${top}/key`, '', { mode: '600' });
fs.copyFileSync(`${top}/run`, `${top}/copy`);
fs.mkdirSync(`${top}/own`, 0o700);
fs.mkdirSync(`${top}/a/b`, { recursive: true, mode: 0o750 });
console.log(['', 'run', 'key', 'copy', 'own', 'a/b'].map((name) => fs.statSync(`${top}/${name}`).mode.toString(8)).join());

for (const change of [() => fs.writeFileSync(`${top}/new`, ''), () => fs.writeFileSync(`${top}/new`, 'a'), () => fs.rmSync(`${top}/new`)]) {
  fs.utimesSync(top, 1, 1);
  change();
  console.log(fs.statSync(top).mtimeMs > 1000);
}
try {
  fs.statSync(`${top}/run/`);
} catch (error) {
  console.log(error.code);
}
fs.writeFileSync('/dev/null', 'lost');
console.log(fs.readFileSync('/dev/null').length);
fs.rmSync(top, { recursive: true });
