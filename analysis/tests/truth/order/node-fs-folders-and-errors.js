// What is written can be listed, moved and removed, and each mistake gives the system's error.
// hosts: node
const fs = require('node:fs');
const top = fs.mkdtempSync('folders-');
const at = (name) => `${top}/${name}`;
const show = (name, act) => {
  try {
    console.log(name, JSON.stringify(act()));
  } catch (error) {
    console.log(name, error.code, error.syscall, error.message.replaceAll(top, '').slice(0, 60));
  }
};
fs.mkdirSync(at('a/b'), { recursive: true });
fs.writeFileSync(at('a/b/one'), '1');
fs.writeFileSync(at('a/two'), 'c3a9', 'hex');
show('list', () => fs.readdirSync(at('a'), { withFileTypes: true }).map((each) => [each.name, each.isDirectory()]));
show('deep list', () => fs.readdirSync(top, { recursive: true }).sort());
show('stat', () => [fs.statSync(at('a')).isDirectory(), fs.statSync(at('a/two')).size]);
show('probe', () => [fs.existsSync('nope.txt'), fs.statSync('nope.txt', { throwIfNoEntry: false }), fs.existsSync(__filename)]);
show('missing', () => fs.readFileSync(at('none')));
show('missing folder', () => fs.writeFileSync(at('none/x'), ''));
show('below a file', () => fs.statSync(at('a/two/x')));
show('read a folder', () => fs.readFileSync(at('a')));
show('write a folder', () => fs.writeFileSync(at('a'), ''));
show('list a file', () => fs.readdirSync(at('a/two')));
show('make twice', () => fs.mkdirSync(at('a')));
show('exclusive', () => fs.writeFileSync(at('a/two'), '', { flag: 'wx' }));
show('copy exclusive', () => fs.copyFileSync(at('a/two'), at('a/b/one'), fs.constants.COPYFILE_EXCL));
show('full folder', () => fs.rmdirSync(at('a')));
show('unlink a folder', () => fs.unlinkSync(at('a')));
show('move nothing', () => fs.renameSync(at('none'), at('x')));
fs.renameSync(at('a'), at('z'));
show('moved', () => [fs.readdirSync(top), fs.readFileSync(at('z/b/one'), 'utf8'), fs.existsSync(at('a/two'))]);

const fd = fs.openSync(at('f'), 'w+');
const buffer = Buffer.alloc(6, '.');
show('write', () => [fs.writeSync(fd, 'héllo'), fs.writeSync(fd, Buffer.from('abc'), 1, 2, 8), fs.writevSync(fd, [Buffer.from('!')])]);
show('read', () => [fs.readSync(fd, buffer, { offset: 1, length: 3, position: 3 }), `${buffer}`, fs.readFileSync(fd, 'hex')]);
fs.ftruncateSync(fd, 1);
fs.ftruncateSync(fd, 3);
show('truncate', () => fs.readFileSync(at('f'), 'hex'));
fs.closeSync(fd);
show('closed', () => fs.fstatSync(fd));
show('read only', () => fs.writeSync(fs.openSync(at('f')), 'x'));

(async () => {
  const handle = await fs.promises.open(at('h'), 'a+');
  await handle.writeFile(['one\n', 'two\n']);
  console.log((await handle.stat()).size, (await handle.read(buffer, 0, 2, 4)).bytesRead);
  for await (const line of handle.readLines({ start: 0 })) console.log(line);
  await handle.close();
  await handle.stat().catch((error) => console.log(error.code));
  const controller = new AbortController();
  const reading = fs.promises.readFile(at('h'), controller);
  controller.abort();
  await reading.catch((error) => console.log(error.name));
  for await (const entry of await fs.promises.opendir(at('z/b'))) console.log(entry.name, entry.isFile());
  // graceful-fs assigns this.
  show('lchmod', () => [typeof fs.lchmod, typeof (fs.lchmod = () => {})]);
  await fs.promises.rm(top, { recursive: true });
  console.log(fs.existsSync(top));
})();
