// Which pages this browser keeps. Out of range, the front page and a slip lead to the first.

const KEY = "bonecaster-kept";

/** Each is `{name, url, label}`, and once `keep` has finished, `leads`, `keptAt` and `checkedAt`. */
export function keptPages() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    // A browser may refuse storage, and then keeps none.
    return [];
  }
}

export const isKept = (path) => keptPages().some(({ url }) => url === path);

function save(pages) {
  try {
    localStorage.setItem(KEY, JSON.stringify(pages));
  } catch {
    // The page still opens by its own address.
  }
}

const allBut = (name) => keptPages().filter((page) => page.name !== name);

export function remember(page) {
  const others = allBut(page.name);
  save(page.leads ? [page, ...others] : [...others, page]);
}

export const forget = (name) => save(allBut(name));

export const forgetEveryPage = () => save([]);
