// Reads the library's classes from Clang's syntax tree.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/**
 * @typedef {{ [key: string]: any, inner?: Node[] }} Node
 * @typedef {{ name: string, type: string, doc: string, parts?: Field[] }} Field Its `parts` are a struct's.
 * @typedef {{ name: string, type: string, field?: string, fallback?: string }} Parameter
 *   `field` is the public one that it fills, and `fallback` is the text of its default.
 * @typedef {{ doc: string, fields: Field[], methods: string[], constructors: Parameter[][] }} Class
 */

/** @type {(node: Node, kind: string) => Node[]} */
const within = (node, kind) => (node.kind === kind ? [node] : (node.inner ?? []).flatMap((each) => within(each, kind)));
/** @type {(node: Node, kind: string) => Node[]} */
const children = (node, kind) => (node.inner ?? []).filter((each) => each.kind === kind);
/** @type {(node: Node) => string} */
const typeOf = ({ type }) => type.qualType.replace(/^const | &$|\b(traer|detail|std)::/g, '');

/** The first paragraph of a doc comment. @type {(node: Node) => string} */
function docOf(node) {
  const [paragraph] = children(node, 'FullComment').flatMap((comment) => children(comment, 'ParagraphComment'));
  return (paragraph?.inner ?? [])
    .map(({ text }) => text)
    .join('')
    .trim();
}

/** @type {(record: Node) => Node[]} */
function publicMembers(record) {
  let isPublic = record.tagUsed === 'struct';
  return (record.inner ?? []).filter((member) => {
    if (member.kind === 'AccessSpecDecl') isPublic = member.access === 'public';
    return isPublic && !member.isImplicit;
  });
}

/** @type {(parameter: Node, source: Buffer) => string} */
function fallbackOf({ range, loc }, source) {
  const end = range.end.expansionLoc ?? range.end;
  return source.toString('utf8', loc.offset + loc.tokLen, end.offset + end.tokLen).replace(/^\s*=\s*/, '');
}

/** @type {(declaration: Node, fields: Field[], source: Buffer) => Parameter[]} */
function parametersOf(declaration, fields, source) {
  const filled = new Map();
  for (const initializer of children(declaration, 'CXXCtorInitializer')) {
    const field = fields.find(({ name }) => name === initializer.anyInit?.name);
    const used = within(initializer, 'DeclRefExpr').filter((each) => each.referencedDecl.kind === 'ParmVarDecl');
    if (field && used.length === 1) filled.set(used[0].referencedDecl.name, field.name);
  }
  return children(declaration, 'ParmVarDecl').map((each) => ({
    name: each.name,
    type: typeOf(each),
    field: filled.get(each.name),
    fallback: each.init && fallbackOf(each, source),
  }));
}

/** What a header declares in the namespace `traer`. Paths are from the root of the checkout. */
export class Library {
  /** By qualified name. @type {Map<string, { node: Node, file: string }>} */
  #declared = new Map();

  /** @param {string} header */
  constructor(header) {
    // These are searched last, and only for GLM.
    const folders = ['/usr/include', '/usr/local/include', '/opt/homebrew/include'].map((each) => `-idirafter${each}`);
    const dump = ['-fsyntax-only', '-Xclang', '-ast-dump=json', '-Xclang', '-ast-dump-filter=traer::'];
    const text = execFileSync('em++', ['-std=c++17', '-w', '-I.', ...folders, ...dump, '-x', 'c++', header], {
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    // It prints one object after another.
    for (const node of JSON.parse(`[${text.replaceAll('\n}\n{', '},{')}]`)) this.#declare(node, 'traer', node.loc.file);
  }

  /** The types in a `Kinds<…>`. @param {string} alias */
  kindsIn(alias) {
    return typeOf(this.#find(alias).node).slice('Kinds<'.length, -1).split(', ');
  }

  /** A class's public members, with those of its public bases. @param {string} type @returns {Class} */
  classOf(type) {
    const { node, file } = this.#find(type);
    const members = publicMembers(node);
    const bases = /** @type {Node[]} */ (node.bases ?? [])
      .filter(({ access }) => access === 'public')
      .map((base) => this.classOf(base.type.desugaredQualType ?? base.type.qualType));
    const own = members.filter(({ kind }) => kind === 'FieldDecl').map((field) => this.#fieldOf(field));
    const fields = [...own, ...bases.flatMap((base) => base.fields)];
    // The first function in a template is the pattern, and the rest are made from it.
    const functions = members.map((each) =>
      each.kind === 'FunctionTemplateDecl' ? (each.inner?.find(({ kind }) => kind.startsWith('CXX')) ?? each) : each,
    );
    const methods = functions.filter(({ kind }) => kind === 'CXXMethodDecl').map(({ name }) => name);
    const constructors = functions
      .filter(({ kind }) => kind === 'CXXConstructorDecl')
      .map((each) => parametersOf(each, fields, readFileSync(file)))
      .filter(([first]) => first?.type !== 'Blank');
    return { doc: docOf(node), fields, methods: [...methods, ...bases.flatMap((base) => base.methods)], constructors };
  }

  /** @param {Node} node @returns {Field} */
  #fieldOf(node) {
    const qualified = node.type.desugaredQualType ?? node.type.qualType;
    const parts = this.#declared.has(qualified) ? this.classOf(qualified).fields : [];
    return { name: node.name, type: typeOf(node), doc: docOf(node), parts: parts.length > 0 ? parts : undefined };
  }

  /** @param {string} type */
  #find(type) {
    const found = this.#declared.get(type.replace(/<.*/, ''));
    if (found === undefined) throw new Error(`traer: found no definition of ${type}`);
    return found;
  }

  /** @param {Node} node @param {string} scope @param {string} file */
  #declare(node, scope, file) {
    const name = `${scope}::${node.name}`;
    const isClass = node.kind === 'CXXRecordDecl' && node.completeDefinition;
    if (isClass || node.kind === 'TypeAliasDecl') this.#declared.set(name, { node, file });
    if (isClass || node.kind === 'NamespaceDecl') for (const each of node.inner ?? []) this.#declare(each, name, file);
    if (node.kind === 'ClassTemplateDecl') for (const each of node.inner ?? []) this.#declare(each, scope, file);
  }
}
