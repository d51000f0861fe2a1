--- The enclosing repository or project. Failing that the current folder, if it holds the file and
--- is not so wide as the home folder.
---@param buffer integer
---@return string?
local function root_of(buffer)
  for _, marker in ipairs(vim.lsp.config.coppice.root_markers) do
    local root = vim.fs.root(buffer, marker)
    if root then
      return root
    end
  end
  local cwd = vim.fn.getcwd()
  if vim.fs.relpath(cwd, vim.api.nvim_buf_get_name(buffer)) and not vim.fs.relpath(cwd, '~') then
    return cwd
  end
end

---@type vim.lsp.Config
return {
  cmd = { require('coppice').executable(), 'lsp' },
  filetypes = {
    'blade',
    'c',
    'cpp',
    'cs',
    'css',
    'cuda',
    'eruby',
    'go',
    'html',
    'htmlangular',
    'java',
    'javascript',
    'javascriptreact',
    'kotlin',
    'php',
    'python',
    'ruby',
    'rust',
    'sass',
    'scss',
    'svelte',
    'typescript',
    'typescriptreact',
    'vue',
    -- The outline languages. Written by languages/Register.java.
    'bash',
    'dart',
    'elixir',
    'haskell',
    'hcl',
    'lua',
    'markdown',
    'objc',
    'objcpp',
    'ocaml',
    'ps1',
    'scala',
    'sh',
    'sql',
    'swift',
    'terraform',
    'terraform-vars',
    'zig',
  },
  root_markers = { '.git', '.hg', '.jj', '.coppice.json' },
  root_dir = function(buffer, on_dir)
    on_dir(root_of(buffer))
  end,
  on_init = function(client)
    require('coppice.courtesy').install(client)
  end,
}
