local PATIENCE_MS = 90000
local plugin = vim.fn.getcwd()
local root = vim.env.SCRATCH .. '/my shop'

local function write(name, text)
  local path = root .. '/' .. name
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path)
end

local function equal(expected, actual)
  if not vim.deep_equal(expected, actual) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

local function eventually(expected, read)
  vim.wait(PATIENCE_MS, function()
    return vim.deep_equal(expected, read())
  end, 20)
  equal(expected, read())
end

local function attached(name)
  return vim.lsp.get_clients({ bufnr = 0, name = name })[1]
end

local function edit(name)
  vim.cmd.cclose()
  vim.cmd.edit(name)
  assert(vim.wait(PATIENCE_MS, function()
    return attached('coppice') ~= nil
  end))
end

--- Runs an Ex command, and gives the quickfix list that it leads to.
local function quickfix(command)
  local before = vim.fn.getqflist({ id = 0 }).id
  vim.cmd(command)
  assert(vim.wait(PATIENCE_MS, function()
    return vim.fn.getqflist({ id = 0 }).id ~= before
  end))
  vim.cmd.cclose()
  return vim.tbl_map(function(item)
    local file = vim.fs.basename(vim.fn.bufname(item.bufnr))
    return ('%s:%d %s'):format(file, item.lnum, item.text)
  end, vim.fn.getqflist())
end

local function symbols(query)
  local response = attached('coppice'):request_sync('workspace/symbol', { query = query }, PATIENCE_MS)
  return vim.tbl_map(function(symbol)
    return symbol.name
  end, response.result)
end

local failures = 0
local function test(name, run)
  local passed, failure = xpcall(run, debug.traceback)
  io.stdout:write(passed and 'ok   ' or 'FAIL ', name, '\n', passed and '' or failure .. '\n')
  failures = failures + (passed and 0 or 1)
end

write('.git/HEAD', 'ref: refs/heads/main')
write('web/app.ts', "import { Cart } from './cart';\nnew Cart();")
write('web/cart.ts', "import 'react';\nimport { price } from './price';\nexport class Cart {\n  total = price;\n}")
write('web/price.ts', 'export const price = 3;')
write('web/package.json', '{ "dependencies": { "react": "19.0.0" } }')
write('web/huge.js', ('// filler\n'):rep(150000))
write('store/Till.java', 'package store;\nclass Till {\n  /* 🌳 */ Ledger ledger;\n}')
write('store/Ledger.java', 'package store;\n\nclass Ledger {\n  void recordSale() {}\n}')
vim.cmd.cd(root)
vim.o.report = 9999
vim.opt.shortmess:append('sWF')
local messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end
vim.lsp.config('coppice', { settings = { coppice = { maxFileSizeMB = 1 } } })
vim.lsp.enable('coppice')

test('finds a symbol', function()
  edit('store/Till.java')
  local found = quickfix("lua vim.lsp.buf.workspace_symbol('recSale')")
  equal(1, #found)
  assert(found[1]:match('^Ledger.java:4 .*recordSale'), found[1])
end)

test('goes to a definition in another file', function()
  edit('store/Till.java')
  vim.fn.search('Ledger')
  vim.lsp.buf.definition()
  eventually({ 'Ledger.java', 3, 7 }, function()
    return { vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.col('.') }
  end)
end)

test('lists dependencies, dependents and paths', function()
  edit('web/cart.ts')
  equal({ 'price.ts:1 import', 'cart.ts:1 external: react' }, quickfix('Coppice deps'))
  equal({ "app.ts:1 import { Cart } from './cart';" }, quickfix('Coppice dependents'))
  edit('web/app.ts')
  equal({ 'cart.ts:1 import', 'price.ts:1 import via web/cart.ts' }, quickfix('Coppice! deps'))
  equal({ 'app.ts:1 imports web/cart.ts', 'cart.ts:2 imports web/price.ts' }, quickfix('Coppice path web/price.ts'))
  equal({}, quickfix('Coppice path store/Till.java'))
  assert(messages[#messages]:match('^Coppice: no chain of imports leads there'), messages[#messages])
end)

test('sees a save', function()
  edit('web/price.ts')
  equal({}, quickfix('Coppice cycles'))
  vim.fn.append(0, "import './cart';")
  vim.cmd('silent write')
  equal({ 'cart.ts:1 import' }, quickfix('Coppice deps'))
  equal({
    'cart.ts:2 cycle 1 (2 files): imports web/price.ts',
    'price.ts:1 cycle 1 (2 files): imports web/cart.ts',
  }, quickfix('Coppice cycles'))
  vim.cmd('1delete | silent write')
end)

test('marks an import that closes a cycle, until the other half goes', function()
  edit('web/price.ts')
  local price = vim.api.nvim_get_current_buf()
  local function marks()
    return vim.tbl_map(function(diagnostic)
      return { diagnostic.lnum + 1, diagnostic.message:lower():match('cycle') }
    end, vim.diagnostic.get(price))
  end
  eventually({}, marks)
  vim.cmd("normal! Goimport './app';")
  eventually({ { 2, 'cycle' } }, marks)
  edit('web/app.ts')
  vim.cmd('1delete')
  eventually({}, marks)
end)

test('sees files created, changed and deleted outside the editor', function()
  local function found()
    return symbols('Outsider')
  end
  write('new/folder/outside.py', 'class OutsiderOne: pass')
  eventually({ 'OutsiderOne' }, found)
  write('new/folder/outside.py', 'class OutsiderTwo: pass')
  eventually({ 'OutsiderTwo' }, found)
  vim.fn.delete(root .. '/new', 'rf')
  eventually({}, found)
end)

test('the status lists the files left out', function()
  local listed = quickfix('Coppice status')
  equal(1, #listed)
  assert(listed[1]:match('^huge.js:1 left out'), listed[1])
  assert(messages[#messages]:match('^Coppice: 5 files'), messages[#messages])
end)

test('completes its subcommands, and explains a wrong one', function()
  equal({ 'dependents', 'deps' }, vim.fn.getcompletion('Coppice de', 'cmdline'))
  equal({ 'web/cart.ts' }, vim.fn.getcompletion('Coppice path web/c', 'cmdline'))
  vim.cmd('Coppice path')
  assert(messages[#messages]:match('path FILE'))
end)

test('has help and a health check', function()
  vim.fn.mkdir(vim.env.SCRATCH .. '/doc')
  vim.uv.fs_copyfile(plugin .. '/doc/coppice.txt', vim.env.SCRATCH .. '/doc/coppice.txt')
  vim.cmd.helptags(vim.env.SCRATCH .. '/doc')
  assert(vim.fn.readblob(vim.env.SCRATCH .. '/doc/tags'):match(':Coppice'))

  vim.cmd('silent checkhealth coppice')
  local report
  eventually(true, function()
    report = table.concat(vim.fn.getline(1, '$'), '\n')
    return report:match('my shop: 5 files.*libraries') ~= nil
  end)
  assert(report:match('OK `coppice doctor`') and not report:match('ERROR'), report)
  assert(report:match('libraries of web/package.json.*Not found: react.*npm install'), report)
  vim.cmd.bwipeout()
end)

test('leaves to another server what that answers too', function()
  edit('store/Ledger.java')
  vim.lsp.start({ name = 'other', cmd = { 'coppice', 'lsp' }, root_dir = root })
  assert(vim.wait(PATIENCE_MS, function()
    return attached('other') ~= nil
  end))
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  local function outlines()
    return vim.tbl_count(vim.lsp.buf_request_sync(0, 'textDocument/documentSymbol', params, PATIENCE_MS))
  end
  equal(1, outlines())
  equal({}, attached('coppice'):request_sync('textDocument/documentSymbol', params, PATIENCE_MS, 0))
  equal({ 'recordSale' }, symbols('recordSale'))
  vim.g.coppice_language_features = { java = true }
  equal(2, outlines())
  vim.g.coppice_language_features = nil
  edit('store/Till.java')
  assert(attached('coppice'):supports_method('textDocument/hover', 0))
end)

test('lists possible references after the exact ones, and says what may be missing', function()
  write('web/job.js', 'export const work = (sender) => sender.dispatch();')
  write('web/mail.js', 'export class Mailer {\n  dispatch() {}\n}')
  eventually({ 'work' }, function()
    return symbols('work')
  end)
  edit('web/mail.js')
  vim.fn.search('dispatch')
  equal({
    'mail.js:2 dispatch() {}',
    'job.js:1 possible: export const work = (sender) => sender.dispatch();',
  }, quickfix('Coppice references'))
  equal('Coppice references (may be incomplete)', vim.fn.getqflist({ title = 0 }).title)
  assert(messages[#messages]:match('1 exact, 1 possible; may be incomplete: .+'), messages[#messages])
end)

local function lines(name)
  return vim.fn.getbufline(vim.fn.bufadd(root .. '/' .. name), 1, '$')
end

--- Writes files, and waits until the last one's symbol is found.
local function add(files, symbol)
  for name, text in pairs(files) do
    write(name, text)
  end
  eventually({ symbol }, function()
    return symbols(symbol)
  end)
  attached('coppice'):request_sync('coppice/whenIdle', vim.empty_dict(), PATIENCE_MS)
end

test('forgives a typo', function()
  equal({ 'recordSale' }, symbols('recrodSale'))
end)

test('leaves the edits for a move to another server that makes them', function()
  local params = {
    files = { { oldUri = vim.uri_from_fname(root .. '/store/Till.java'), newUri = vim.uri_from_fname(root .. '/front/Till.java') } },
  }
  local function edited()
    local edit = attached('coppice'):request_sync('workspace/willRenameFiles', params, PATIENCE_MS).result
    return vim.tbl_count(edit.documentChanges or edit.changes)
  end
  equal(0, edited())
  vim.lsp.get_clients({ name = 'other' })[1]:stop()
  eventually({}, function()
    return vim.lsp.get_clients({ name = 'other' })
  end)
  equal(1, edited())
end)

test('moves a file and a folder with their imports', function()
  add({ ['py/main.py'] = 'from shop.tax import rate', ['py/shop/__init__.py'] = '', ['py/shop/tax.py'] = 'from . import cart\ndef rate(): pass', ['py/shop/cart.py'] = '' }, 'rate')
  edit('py/shop/tax.py')
  vim.cmd('silent Coppice move py/shop/core/')
  equal('Coppice: moved to py/shop/core/tax.py, and edited 2 files; :wall saves', messages[#messages])
  equal(root .. '/py/shop/core/tax.py', vim.api.nvim_buf_get_name(0))
  vim.cmd('silent wall')
  equal({ 'from .. import cart', 'def rate(): pass' }, vim.fn.readfile('py/shop/core/tax.py'))
  equal({ 'from shop.core.tax import rate' }, vim.fn.readfile('py/main.py'))
  equal(0, vim.fn.filereadable('py/shop/tax.py'))
  vim.cmd('silent Coppice move py/shop py/store')
  equal({ 'from store.core.tax import rate' }, lines('py/main.py'))
  vim.cmd('silent wall')
  vim.cmd('Coppice move py/store/cart.py py/main.py')
  assert(messages[#messages]:match('main.py exists already'), messages[#messages])
end)

test('imports a name as a quick fix', function()
  add({ ['py/report.py'] = 'def summary(): return rate()' }, 'summary')
  edit('py/report.py')
  vim.fn.search('rate')
  vim.lsp.buf.code_action({ apply = true })
  eventually({ 'from store.core.tax import rate', '', 'def summary(): return rate()' }, function()
    return lines('py/report.py')
  end)
  vim.cmd('silent wall')
end)

test('renames a name in all files', function()
  edit('py/store/core/tax.py')
  vim.fn.search('rate')
  vim.lsp.buf.rename('percentage')
  eventually({ 'from store.core.tax import percentage' }, function()
    return lines('py/main.py')
  end)
  vim.cmd('silent wall')
end)

-- Keys need a Neovim with its own input loop.
test('completes a name with its import', function()
  local child = vim.fn.jobstart({ vim.v.progpath, '--clean', '--embed', '--headless', '-n' }, { rpc = true, cwd = root })
  local function run(code, ...)
    return vim.rpcrequest(child, 'nvim_exec_lua', code, { ... })
  end
  run('vim.opt.runtimepath:append(...); vim.lsp.enable("coppice"); vim.cmd.edit("web/new.ts")', plugin)
  eventually(1, function()
    return run('return #vim.lsp.get_clients({ bufnr = 0 })')
  end)
  run([[
    local client = vim.lsp.get_clients()[1]
    client:request_sync('coppice/whenIdle', vim.empty_dict(), ...)
    vim.lsp.completion.enable(true, client.id, 0)
    vim.o.completeopt = 'menuone,noinsert'
  ]], PATIENCE_MS)
  vim.rpcrequest(child, 'nvim_input', 'inew Maile<C-x><C-o>')
  eventually(1, function()
    return run('return vim.fn.pumvisible()')
  end)
  vim.rpcrequest(child, 'nvim_input', '<C-y>')
  eventually({ "import { Mailer } from './mail';", '', 'new Mailer' }, function()
    return run('return vim.fn.getline(1, "$")')
  end)
  vim.fn.jobstop(child)
end)

for _, client in ipairs(vim.lsp.get_clients()) do
  client:stop()
end
eventually({}, vim.lsp.get_clients)
os.exit(failures == 0 and 0 or 1)
