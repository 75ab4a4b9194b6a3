// What a click does by default: labels pass it on, radios change, buttons submit or reset, and summaries toggle later.
// hosts: chromium
document.body.insertAdjacentHTML('beforeend', `<form id=form><label id=label><span id=span>x</span><input id=box type=checkbox name=box></label>
<input id=one type=radio name=r value=1 checked><input id=two type=radio name=r value=2><input id=text name=t value=first required>
<button id=send name=go value=yes><b id=bold>go</b></button><button id=clear type=reset></button><button id=plain type=button></button>
<button id=off disabled></button></form><details id=details><summary id=summary></summary></details><a id=link href="#part"></a>`);
const $ = (id) => document.getElementById(id);
for (const type of ['click', 'input', 'change', 'submit', 'reset', 'invalid', 'toggle', 'focus']) {
  document.addEventListener(type, (event) => console.log(type, event.target.id, event.isTrusted, event.constructor.name), true);
}
$('form').onsubmit = (event) => (console.log(event.submitter.id, [...new FormData($('form'), event.submitter)].join(' ')), false);
addEventListener('popstate', () => console.log('popstate'));
addEventListener('hashchange', () => console.log('hashchange', location.hash));
for (const id of ['span', 'two', 'two', 'bold', 'plain', 'off']) { console.log('on', id); $(id).click(); }
$('text').value = '';
$('send').click();
console.log($('one').checked, $('two').checked, $('box').checked);
$('clear').click();
console.log($('one').checked, $('two').checked, $('box').checked, $('text').value);
$('summary').click();
console.log($('details').open);
setTimeout(() => { $('link').click(); console.log('clicked', location.hash); }, 50);
