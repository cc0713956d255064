// Matches names as larp/base/search.py does, for lists that the browser narrows itself.

const IGNORED = /['`´ʻʼ‘’]|\p{Cf}|\p{Mn}/gu;
const WORD = /[^\s\p{P}$+<=>^|~]+/gu;
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ħ: "h", ß: "ss" };
const OTHER_FORMS = { "\u0131": "i", ς: "\u03c3" };
const SPELLED_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

const swap = (text, letters) => [...text].map((letter) => letters[letter] ?? letter).join("");
const wordsOf = (text) => text.replace(/['‘’]/g, "").match(WORD) ?? [];

function plainLetters(text) {
  const letters = text.replace(IGNORED, "").normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return swap(swap(letters, PLAIN), OTHER_FORMS).normalize("NFC");
}

/** Müller is "muller" and "mueller". */
function spellings(text) {
  return [text, swap(text.normalize("NFC").toLowerCase(), SPELLED_OUT)].map(plainLetters);
}

/** Inside one word, or from the start of a word on through the next: "maryjane". */
function holds(words, wanted) {
  const from = (start) => words.slice(start).join("");
  return words.some((word, place) => word.includes(wanted) || from(place).startsWith(wanted));
}

/** Returns a test of whether a text has every word that was typed. */
export function searchFor(typed) {
  const wanted = wordsOf(typed).map(spellings);
  // A search that is all punctuation looks for just that.
  if (!wanted.length) return (text) => typed.split(/\s+/).every((each) => text.includes(each));
  return (text) => {
    const versions = spellings(text).map(wordsOf);
    return wanted.every((word) => word.some((one) => versions.some((words) => holds(words, one))));
  };
}
