// What packages ask of Intl in the default locale.
console.log(Intl.DateTimeFormat().resolvedOptions().timeZone, new Intl.DateTimeFormat().format(0));
console.log(new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format(1234.56));
console.log(['b10', 'B2', 'a'].sort(new Intl.Collator(undefined, { numeric: true }).compare));
