// A style gives back colours and numbers in Chromium's form, and a shorthand replaces its parts.
// hosts: chromium
const styled = (values) => Object.assign(document.createElement('p').style, values);
for (const color of [
  '#f00', '#AbCdEf', '#1238', '#11223344', 'RED', 'currentColor', 'rgb(1,2,3)', 'rgba(1,2,3,.5)', 'rgba(1,2,3,1)',
  'rgb(1 2 3 / 25%)', 'rgb(300, -1, 2.6)', 'rgb(10%, 50%, 100%)', 'rgba(0,0,0,0.123)', 'rgba(0,0,0,0)', 'hsl(0,100%,50%)',
  'hsl(210deg 40% 30%)', 'hsla(-40, 70%, 60%, .3)', 'var(--Main,#fff)',
]) console.log(styled({ color }).color);
for (const values of [
  { width: `${2 / 3}%`, height: '10.0px', opacity: '.50', top: '-.5em' },
  { transform: 'translate(1px,2.50px) translateX(3px) scale3d(1,1,1)' },
  { width: `${NaN}px`, top: `${undefined}px`, left: '1px' },
  { border: '1px solid #ccc', backgroundImage: 'url("a,b.50#fff.png")', content: '"#fff,1.0"' },
  { backgroundImage: 'linear-gradient(#000,rgb(1,2,3) 10.0%)', fontFamily: 'Arial,serif' },
  { borderTopLeftRadius: '2px', marginTop: '1px', margin: '2px' },
  { paddingTop: '1px', overflowWrap: 'anywhere', padding: '', overflow: 'hidden' },
  { cssText: 'COLOR:#00f;--Raw:#00f,1.0' },
]) console.log(styled(values).cssText);
