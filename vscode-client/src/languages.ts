import { outlinedFiles, outlinedLanguages } from './outlined';

const TYPESCRIPT = [
  'vscode.typescript-language-features',
  'TypeScriptTeam.native-preview',
  'denoland.vscode-deno',
];
const C = ['ms-vscode.cpptools', 'llvm-vs-code-extensions.vscode-clangd', 'ccls-project.ccls'];

/** The languages that Coppice serves, each with the extensions that know it better. */
export const dedicatedExtensions: Record<string, string[] | undefined> = {
  blade: ['laravel.vscode-laravel', 'DEVSENSE.phptools-vscode'],
  c: C,
  cpp: C,
  csharp: ['ms-dotnettools.csharp', 'muhammad-sammy.csharp', 'JetBrains.resharper-code'],
  css: ['vscode.css-language-features'],
  'cuda-cpp': C,
  erb: ['Shopify.ruby-lsp'],
  go: ['golang.go'],
  html: ['vscode.html-language-features'],
  java: ['redhat.java', 'Oracle.oracle-java', 'georgewfraser.vscode-javac'],
  javascript: TYPESCRIPT,
  javascriptreact: TYPESCRIPT,
  kotlin: ['JetBrains.kotlin', 'fwcd.kotlin'],
  php: [
    'bmewburn.vscode-intelephense-client',
    'DEVSENSE.phptools-vscode',
    'phpactor.vscode-phpactor',
  ],
  python: [
    'ms-python.python',
    'ms-pyright.pyright',
    'detachhead.basedpyright',
    'astral-sh.ty',
    'meta.pyrefly',
  ],
  ruby: ['Shopify.ruby-lsp', 'castwide.solargraph', 'sorbet.sorbet-vscode-extension'],
  rust: ['rust-lang.rust-analyzer'],
  sass: ['SomewhatStationery.some-sass'],
  scss: ['vscode.css-language-features', 'SomewhatStationery.some-sass'],
  svelte: ['svelte.svelte-vscode'],
  typescript: TYPESCRIPT,
  typescriptreact: TYPESCRIPT,
  vue: ['Vue.volar', 'octref.vetur'],
  ...outlinedLanguages,
};

/** The dedicated extensions that edit nothing when a file moves. */
export const ignoringMoves = ['vscode.css-language-features', 'vscode.html-language-features'];

export const documentSelector = [
  ...Object.keys(dedicatedExtensions).map((language) => ({ scheme: 'file', language })),
  // Without another extension, VS Code takes these for plain text.
  { scheme: 'file', pattern: '**/*.{erb,inc,install,kt,kts,module,sass,svelte,theme,vue}' },
  { scheme: 'file', pattern: outlinedFiles },
];
