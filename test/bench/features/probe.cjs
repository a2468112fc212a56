// Loaded into Banto's process. On SIGUSR2 it prints what the event loop has been through since the last time.
// A stall may be a wait for the disk or for a core, so the most CPU time used between two ticks is given too.
const TICK_MS = 4;

function clocks() {
  const { user, system } = process.threadCpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1000 };
}

let last = { wall: 0, cpu: 0 };
let reading = { cpu: 0, stall: 0, busy: 0 };

function tick() {
  const now = clocks();
  reading.cpu += now.cpu - last.cpu;
  reading.stall = Math.max(reading.stall, now.wall - last.wall);
  reading.busy = Math.max(reading.busy, now.cpu - last.cpu);
  last = now;
}

setInterval(tick, TICK_MS).unref();
process.on('SIGUSR2', () => {
  tick();
  console.log(`probe ${JSON.stringify(reading)}`);
  reading = { cpu: 0, stall: 0, busy: 0 };
});
