// The words, and how they are searched and sorted. A word's `paths` lists all its paths, the best
// first. Its `numbers` are the indexes of those that go through the chosen tile.

const alphabetically = new Intl.Collator().compare;
const bestPoints = ({ points, numbers }) => points[numbers[0]];
const ORDERS = {
  points: (a, b) => bestPoints(b) - bestPoints(a) || ORDERS.longest(a, b),
  longest: (a, b) => b.length - a.length || a.rank - b.rank,
  alphabet: (a, b) => a.rank - b.rank,
  paths: (a, b) => b.numbers.length - a.numbers.length || a.rank - b.rank,
  found: (a, b) => a.id - b.id,
};

/** Text as it is searched. Labels may be typed with any separator, or pasted as a tuple. */
const searchKey = (text) =>
  plainText(text.trim().replaceAll("…", "..."))
    .replace(/[()'"]/g, "")
    .replace(/[\s,\p{Pd}]+/gu, "-");

/** The numbers of nodes in some of a word's paths. They differ if the word is a pattern. */
function nodeRange(paths, numbers) {
  const lengths = numbers.map((number) => paths[number].length);
  return [Math.min, Math.max].map((pick) => lengths.reduce((a, b) => pick(a, b)));
}

/** A word with only some of its paths. A tuple is as long as the longest of them. */
function withNumbers(word, numbers) {
  const length = word.isTuple ? nodeRange(word.paths, numbers)[1] : word.letters;
  return { ...word, numbers, length };
}

function readWords(entries) {
  const taken = new Set();
  const words = entries.map(([given, letters, paths, points], id) => {
    // Two patterns may be written alike, but a list, a legend and a link must tell them apart.
    let text = given;
    for (let n = 2; taken.has(text); n++) text = `${given} (${n})`;
    taken.add(text);
    // An Arrow table holds a tuple as text, which has the signs that `word_text` puts in.
    const isTuple = letters === null || /[–×|[]/.test(given);
    const word = { text, isTuple, letters, paths, points, id, key: searchKey(text) };
    return withNumbers(word, [...paths.keys()]);
  });
  words.sort((a, b) => alphabetically(a.text, b.text));
  words.forEach((word, rank) => (word.rank = rank));
  return words;
}

/**
 * The words that contain `text` and pass through `tile`, in the given order. A word that equals the
 * text comes first.
 */
function wordsWith(words, text, tile, order) {
  const key = searchKey(text);
  const keysOf = (word) => (word.isTuple ? [word.key, word.key.replaceAll("-", "")] : [word.key]);
  // Sorting them in place makes the next sort quick.
  words.sort(ORDERS[order]);
  let found = words.filter((word) => !key || keysOf(word).some((own) => own.includes(key)));
  if (tile !== null) {
    found = found.flatMap((word) => {
      const numbers = word.numbers.filter((number) => word.paths[number].includes(tile));
      return numbers.length ? withNumbers(word, numbers) : [];
    });
    found.sort(ORDERS[order]);
  }
  const exact = key ? found.findIndex((word) => keysOf(word).includes(key)) : -1;
  if (exact > 0) found.unshift(...found.splice(exact, 1));
  return found;
}

const pathsOf = ({ paths }, numbers) =>
  numbers.length === paths.length ? paths : numbers.map((number) => paths[number]);

/** What a legend calls some of a word's paths. */
function nameOf(word, numbers) {
  if (numbers.length === word.paths.length) return word.text;
  const listed = numbers.map((number) => number + 1).join(", ");
  return `${word.text}, ${numbers.length > 1 ? "paths" : "path"} ${listed}`;
}
