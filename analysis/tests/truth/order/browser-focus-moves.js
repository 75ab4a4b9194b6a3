// Focus moves at once, with four events; only what can be focused takes it, and removal loses it.
// hosts: chromium
document.body.insertAdjacentHTML('beforeend', '<input id=a><button id=b></button><p id=c></p><input id=d disabled><p id=e tabindex=-1></p><input id=f hidden>');
const $ = (id) => document.getElementById(id);
for (const type of ['focus', 'blur', 'focusin', 'focusout']) {
  document.addEventListener(type, (event) => console.log(type, event.target.id, event.relatedTarget?.id, event.bubbles, event.isTrusted, document.activeElement.id), true);
}
for (const id of 'aabcdfe') { console.log('to', id); $(id).focus(); }
$('a').blur();
$('e').blur();
console.log(document.activeElement.tagName);
$('a').focus();
console.log('removing', $('a').matches(':focus'));
$('a').remove();
console.log('removed', document.activeElement.tagName);
