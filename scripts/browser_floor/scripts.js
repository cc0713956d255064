// A rule that looks up each global and member that a script names in the compatibility data.

import { checker, data, isTooNew, under } from "./support.js";

// Our own objects have members of these names too.
const OUR_OWN = ["drop"];
// A page meets these. The rest, such as MediaSource, would claim too many plain words.
const USUAL =
  /^(Abort|Animation$|Blob|Clipboard|Crypto|Document|DOM|Element|.*Event$|File|FormData|Headers|History|HTML|IDB|Navigator|Node|Performance$|Range|Request|Response|Screen|Selection|Storage|URL|Window|Worker)/;

const { api, javascript } = data;
const owners = [...under(api), ...under(javascript.builtins)];
const globals = new Map([...under(api.Window), ...owners]);
const members = owners.flatMap(([owner, part]) =>
  under(part).map(([name, feature]) => ({ owner, name, feature })),
);

// Without types, `x.name` is known to be too new only if nothing older has that name. Members of
// an interface that is itself too new are left out, since the way to it is refused already.
const oldNames = new Set(members.filter((each) => !isTooNew(each.feature)).map(({ name }) => name));
const newMembers = new Map(
  members
    .filter(({ name }) => !oldNames.has(name) && !OUR_OWN.includes(name))
    .filter(({ feature }) => feature.__compat.status.standard_track)
    .filter(({ owner }) => owner in javascript.builtins || USUAL.test(owner))
    .filter(({ owner }) => !isTooNew(globals.get(owner)))
    .map((member) => [member.name, member]),
);

function create(context) {
  const check = checker(context);

  function checkMember(node) {
    // `navigator.vibrate?.()` does without it.
    if (node.parent.optional && node.parent.range[0] === node.range[0]) return;
    const [object, name] = [node.object.name, node.property.name];
    const part = globals.get(object);
    const ofGlobal =
      object === "window" ? globals.get(name) : (part?.[`${name}_static`] ?? part?.[name]);
    const member = newMembers.get(name);
    if (ofGlobal) check(node, `${object}.${name}`, ofGlobal);
    else if (member) check(node, `${member.owner}.${name}`, member.feature);
  }

  return {
    "Program:exit"() {
      for (const { identifier } of context.sourceCode.scopeManager.globalScope.through) {
        check(identifier, identifier.name, globals.get(identifier.name));
      }
    },
    "MemberExpression[computed=false][property.type=Identifier]": checkMember,
    StaticBlock: (node) =>
      check(node, "A static block", javascript.classes.static.initialization_blocks),
    "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) =>
      check(node, "A lookbehind", javascript.regular_expressions.lookbehind_assertion),
    "NewExpression[callee.name=FormData][arguments.length=2]": (node) =>
      check(node, "FormData's submitter", api.FormData.FormData.submitter),
  };
}

export default {
  // Newer syntax does not parse.
  languageOptions: { ecmaVersion: 2022 },
  plugins: { floor: { rules: { supported: { create } } } },
  rules: { "floor/supported": "error" },
};
