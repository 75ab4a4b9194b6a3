set_immediate(|| print("immediate"));
set_timeout(|| print("timeout"), 0);
