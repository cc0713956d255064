// IndexedDB, with promises.

/** `stores` has the options of each object store by its name. Nothing is opened until it is used. */
export function openDatabase(databaseName, stores) {
  let opening = null;

  function database() {
    opening ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(databaseName, 1);
      request.onupgradeneeded = () => {
        for (const [name, options] of Object.entries(stores)) {
          request.result.createObjectStore(name, options);
        }
      };
      request.onsuccess = () => {
        // A phone may close the connection of a page that sleeps.
        request.result.onclose = () => {
          opening = null;
        };
        resolve(request.result);
      };
      request.onerror = () => {
        opening = null;
        reject(request.error);
      };
    });
    return opening;
  }

  /** Resolves once the work is on disk, with the result of the request that it returned. */
  async function transact(name, mode, work) {
    const transaction = (await database()).transaction(name, mode, { durability: "strict" });
    const request = work(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /**
   * Replaces each row with what `change` returns: null deletes it, and undefined leaves it. It is
   * one transaction, so no other tab comes between the reading and the writing.
   */
  function revise(name, change) {
    return transact(name, "readwrite", (store) => {
      store.getAll().onsuccess = ({ target }) => {
        for (const row of target.result) {
          const changed = change(row);
          if (changed === null) store.delete(row[store.keyPath]);
          else if (changed) store.put(changed);
        }
      };
    });
  }

  return {
    all: (name) => transact(name, "readonly", (store) => store.getAll()),
    put: (name, row) => transact(name, "readwrite", (store) => store.put(row)),
    revise,
    transact,
  };
}
