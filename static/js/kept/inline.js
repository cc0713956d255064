// Written into every kept page, so that it runs even when no other file loads.
// A phone may hold this for a year: `?in-range`, the key and the image below must stay.
{
  const PATIENCE_MS = 4000;
  const { fallback } = document.currentScript.dataset;
  let hasFailed = false;

  const doesAnswer = () =>
    new Promise((resolve) => {
      const image = new Image();
      image.onload = () => resolve(true);
      image.onerror = () => resolve(false);
      image.src = `/static/favicon.svg?${Math.random()}`;
      setTimeout(resolve, PATIENCE_MS, false);
    });

  const firstKeptPage = () => {
    try {
      return JSON.parse(localStorage.getItem("bonecaster-kept"))[0].url;
    } catch {
      return null;
    }
  };

  const passOn = async () => {
    const kept = firstKeptPage();
    const isOutOfRange = kept && !(await doesAnswer());
    location.replace(isOutOfRange ? kept : `${location.pathname}?in-range${location.hash}`);
  };

  const fallBack = async () => {
    if (!(await doesAnswer())) {
      document.getElementById("script-failed")?.removeAttribute("hidden");
      return setTimeout(fallBack, PATIENCE_MS);
    }
    // A reload mends a copy from before an upgrade, and a file that the Wi-Fi dropped.
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") location.reload();
    else location.replace(fallback);
  };

  // Browsers and their extensions put scripts of their own in a page, and those fail too.
  const onFailure = (source) => {
    if (hasFailed || (source && !source.includes("/static/"))) return;
    hasFailed = true;
    // In a frame, the page is only being put in the cache.
    if (window === top) fallBack();
    else document.documentElement.dataset.isBroken = "";
  };

  const onError = ({ target, error, filename }) => {
    if (target instanceof HTMLScriptElement) onFailure(target.src);
    else if (error) onFailure(filename);
  };

  if (fallback) {
    addEventListener("error", onError, { capture: true });
    addEventListener("unhandledrejection", ({ reason }) =>
      onFailure(reason?.stack?.includes("://") && reason.stack),
    );
  } else if (window === top) passOn();
}
