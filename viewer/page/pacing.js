/**
 * Runs a task when asked: one at a time, no more often than the interval allows, and not while the
 * page is hidden. Asking many times in between comes to one more run.
 * @param {() => Promise<void>} task
 * @param {() => number} intervalMs
 */
export function paced(task, intervalMs) {
  let isWanted = false;
  let isBusy = false;

  async function serve() {
    if (isBusy || !isWanted || document.hidden) return;
    isWanted = false;
    isBusy = true;
    const rest = new Promise((resolve) => setTimeout(resolve, intervalMs()));
    await task().catch(reportError);
    await rest;
    isBusy = false;
    void serve();
  }

  document.addEventListener("visibilitychange", serve);
  return () => {
    isWanted = true;
    void serve();
  };
}
