// Groups of radio buttons, a form's list of controls, and the values that a field accepts.
// hosts: chromium
const show = (...values) => console.log(JSON.stringify(values));
const make = (innerHTML) => Object.assign(document.body.appendChild(document.createElement('div')), { innerHTML }).firstChild;

const form = make(`<form><fieldset name=set><input type=radio name=size value=s><input type=radio name=size value=m checked>
  </fieldset><output name=sum>0</output><input name=one value=1></form>`);
const { size, sum, one } = form.elements;
show(form.length, size.length, size.value, form.size.value, one.value, String(size), size instanceof RadioNodeList);
size.value = 's';
sum.value = 5;
show(size[0].checked, size[1].checked, sum.textContent, form.set.type, [...new FormData(form)], form.checkValidity());
form.reset();
show(size.value, sum.value);

for (const [type, value] of [
  ['date', '2024-02-03'], ['date', '2024-02-03T10:00'], ['date', '3/2/2024'], ['time', '09:30'], ['time', '9:30'],
  ['datetime-local', '2024-02-03 10:00'], ['datetime-local', '2024-02-03T10:00:00.000Z'], ['month', '2024-02'], ['email', ' a@b '],
]) show(make(`<input type=${type} value="${value}">`).value);
for (const attributes of ['', 'step=any', 'step=0.1', 'min=0.5', 'step=2']) {
  show(Object.assign(make(`<input type=number ${attributes}>`), { value: 1.5 }).validity.stepMismatch);
}

const select = make('<select><option>a<option>b<option>c</select>');
select.options.length = 1;
show(select.innerHTML);
select.length = 2;
show(select.innerHTML);
select.value = 'none';
show(select.selectedIndex, (select.add(new Option('d')), select.value), select[0].label);
show(make('<input type=file>').files.length, one.files);
