// Markup, selectors, attributes, styles, lists and controls give Chromium's values.
// hosts: chromium
const root = document.body.appendChild(document.createElement('div'));
const show = (read) => { try { console.log(JSON.stringify(read())); } catch (error) { console.log(error.name); } };
for (const markup of [
  '<p>a<p>b<div>c</div>', '<ul><li>a<li>b<ul><li>c</ul><li>d</ul>', '<table><tr><td>a<td>b<tr><th>c</table>', '<td>stray</td>',
  '<A HREF=x title=\'a "b" &amp; c\' hidden href=y>&lt;&#65;&#x42;&nbsp;& x</a>', '<br/><input disabled><div/>x', 'a < b <!-- c --><!>',
  '<svg viewbox="0 0 1 1"><circle r=1 /><foreignObject><p>x</p></foreignObject></svg>', '<style>a > b {}</style><textarea>\n<b>&amp;</textarea>',
  '<select><option>a<optgroup><option selected>b</select>', '<template><tr><td>a</template></p>', '<dl><dt>a<dd>b<dt>c',
]) show(() => ((root.innerHTML = markup), [root.innerHTML, root.childNodes.length, root.textContent]));

root.innerHTML = '<ul id=list class="a b"><li id=one data-n=1>1</li> <li id=two class=on lang=en-GB>2</li><li id=three><b id=bold></b></li></ul><p id=end></p>';
for (const selector of [
  'li', 'ul > li.on', '#one + li', '#one ~ *', '[data-n="1"], [lang|=en]', 'li:not(.on, :first-child)', 'li:nth-child(odd)', 'li:nth-last-child(-n + 2)',
  ':scope > *', 'li:has(> b)', ':is(ul, p):empty', '.a.b li:last-of-type b', '[id^=t][id$="O" i]', 'LI:nth-of-type(2)', 'li >', '#1',
]) show(() => [...root.querySelectorAll(selector)].map(({ id }) => id).join());

const [list, one, two, three] = ['list', 'one', 'two', 'three'].map((id) => document.getElementById(id));
const items = root.getElementsByTagName('li');
show(() => [items.length, items.two === two, window.three === three, list.children[2] === three, list.childNodes[1].nodeName, Array.isArray(list.children)]);
show(() => [[one, three], [three, one], [list, two], [two, list], [two, one], [one, two]].map(([a, b]) => a.compareDocumentPosition(b)));
show(() => (one.before(three, 'x'), two.replaceWith(one, two), list.prepend(list.lastChild), [...list.childNodes].map((node) => node.id ?? node.data)));
show(() => (one.remove(), [items.length, document.getElementById('one'), one.isConnected, one.ownerDocument === document]));
show(() => list.removeChild(one));
show(() => two.appendChild(root));
show(() => (list.classList.toggle('a'), list.classList.add('c', 'b'), list.classList.replace('b', 'd'), [list.className, list.classList[1], [...list.classList]]));
show(() => ((one.dataset.longName = 2), delete one.dataset.n, [{ ...one.dataset }, one.outerHTML, [...one.attributes].map(({ name }) => name)]));
show(() => ((one.style.marginTop = '1px'), one.style.setProperty('--x', 'y'), (one.style.bogus = 1), [one.getAttribute('style'), one.style.length, one.style.color, 'zIndex' in one.style, 'other' in one.style]));
show(() => (one.setAttribute('style', 'color:red;top:0px!important'), [one.style.cssText, one.style.top, one.style.marginTop]));
show(() => ((one.hidden = true), (one.tabIndex = 2), (one.draggable = true), (one.ariaLabel = 'l'), [one.cloneNode(true).outerHTML, two.tabIndex, two.role, two.spellcheck]));
show(() => [one, document, new Text(), document.createElement('h2'), document.createElement('x'), document.createElement('x-y'), list.children].map(String));
show(() => [two instanceof HTMLLIElement, two instanceof SVGElement, Node.TEXT_NODE, 'onclick' in two, 'offsetWidth' in two, typeof two.animate, two.nothing]);

root.innerHTML = '<form><input name=a value=x><input type=number value=z><select name=s><option>1<option value=b>2</select><textarea>t</textarea></form>';
const [form] = root.children;
const [field, number, select, area] = form.elements;
show(() => [field.type, field.value, number.value, select.value, area.value, form.a === field, field.form === form, field.maxLength]);
show(() => ((field.value = 'typed'), field.setAttribute('value', 'y'), (select.value = 'b'), [field.value, field.defaultValue, field.selectionStart, select.selectedIndex]));
show(() => ((select.value = 'none'), [select.selectedIndex, (form.reset(), select.value), field.value]));

show(() => [form[0] === field, select[1].text, select.options.selectedIndex, window instanceof EventTarget, navigator instanceof Navigator]);
show(() => ((list.innerHTML = '<li> a <b>b </b> c<br> d</li><li hidden>e</li><li><p>f</p>g</li>'), document.body.appendChild(list).innerText));

const observer = new MutationObserver(() => {});
observer.observe(root, { childList: true, subtree: true });
form.replaceChild(area, field);
form.textContent = 'x';
show(() => observer.takeRecords().map((record) => [record.addedNodes.length, record.removedNodes.length, record.previousSibling?.nodeName, record.nextSibling?.nodeName]));
