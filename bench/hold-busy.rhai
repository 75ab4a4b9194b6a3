// The hold workload with no script in it: 1,000 intervals with periods of 1 to 100 ms.
// hosts: node chromium
for n in 0..1000 { set_interval(busy(0), 1 + n % 100); }
