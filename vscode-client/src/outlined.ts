// The outline languages. Written by languages/Register.java.

// prettier-ignore
export const outlinedLanguages: Record<string, string[]> = {
  'dart': ['Dart-Code.dart-code'],
  'elixir': ['JakeBecker.elixir-ls', 'lexical-lsp.lexical', 'elixir-tools.elixir-tools'],
  'haskell': ['haskell.haskell'],
  'hcl': ['hashicorp.terraform', 'opentofu.vscode-opentofu'],
  'lua': ['sumneko.lua', 'tangzx.emmylua'],
  'markdown': ['vscode.markdown-language-features'],
  'objective-c': ['llvm-vs-code-extensions.vscode-clangd', 'swiftlang.swift-vscode'],
  'objective-cpp': ['llvm-vs-code-extensions.vscode-clangd', 'swiftlang.swift-vscode'],
  'ocaml': ['ocamllabs.ocaml-platform'],
  'ocaml.interface': ['ocamllabs.ocaml-platform'],
  'powershell': ['ms-vscode.PowerShell'],
  'scala': ['scalameta.metals'],
  'shellscript': ['mads-hartmann.bash-ide-vscode'],
  'sql': [],
  'swift': ['swiftlang.swift-vscode', 'sswg.swift-lang'],
  'terraform': ['hashicorp.terraform', 'opentofu.vscode-opentofu'],
  'terraform-vars': ['hashicorp.terraform', 'opentofu.vscode-opentofu'],
  'zig': ['ziglang.vscode-zig'],
};

// prettier-ignore
export const outlinedFiles = '**/*.{bash,bats,dart,ex,exs,hcl,hs,ksh,lua,m,markdown,md,ml,mli,mm,ps1,psm1,sc,scala,sh,sql,swift,tf,tfvars,zig}';
