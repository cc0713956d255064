// What the phone keeps between visits: the last sheets, and its spends in the order made.

import { openDatabase } from "../database.js";

export const { all, put, revise } = openDatabase("bonecaster", {
  sheets: { keyPath: "key" },
  spends: { keyPath: "place", autoIncrement: true },
});
