--- The subcommands of `:Coppice`. Each but `move` is one request, and a way to list its result.
local M = {}

local function short(uri)
  return vim.fn.fnamemodify(vim.uri_to_fname(uri), ':~:.')
end

local function file_item(uri, text)
  return { filename = vim.uri_to_fname(uri), lnum = 1, text = text }
end

--- Without a text, the item shows its line.
local function import_item(uri, range, text)
  local item = vim.lsp.util.locations_to_items({ { uri = uri, range = range } }, 'utf-16')[1]
  return { filename = item.filename, lnum = item.lnum, col = item.col, text = text or item.text }
end

local function add_steps(items, steps, prefix)
  for _, step in ipairs(steps) do
    table.insert(items, import_item(step.from, step.range, prefix .. short(step.to)))
  end
  return items
end

local function this_file(_, transitive)
  return { uri = vim.uri_from_bufnr(0), transitive = transitive }
end

---@class coppice.Subcommand
---@field method string
---@field takes_file? boolean
---@field params? fun(file: string?, bang: boolean): table
---@field items fun(result: table, params: table): table[]
---@field say fun(result: table, count: integer): string?

local function when_empty(message)
  return function(_, count)
    return count == 0 and message or nil
  end
end

---@type table<string, coppice.Subcommand>
local subcommands = {
  references = {
    method = 'coppice/references',
    params = function()
      local params = vim.lsp.util.make_position_params(0, 'utf-16')
      return vim.tbl_extend('error', params, { context = { includeDeclaration = true } })
    end,
    items = function(result)
      local items = {}
      for _, certainty in ipairs({ 'exact', 'possible' }) do
        for _, item in ipairs(vim.lsp.util.locations_to_items(result[certainty], 'utf-16')) do
          item.text = (certainty == 'possible' and 'possible: ' or '') .. vim.trim(item.text)
          table.insert(items, item)
        end
      end
      return items
    end,
    say = function(result)
      return ('references: %d exact, %d possible'):format(#result.exact, #result.possible)
    end,
  },
  deps = {
    method = 'coppice/dependencies',
    params = this_file,
    items = function(result, params)
      local items = vim.tbl_map(function(file)
        return file_item(file.uri, file.kind .. (file.via and ' via ' .. short(file.via) or ''))
      end, result.files)
      for _, package in ipairs(result.external) do
        table.insert(items, import_item(params.uri, package.range, 'external: ' .. package.name))
      end
      for _, import in ipairs(result.unresolved) do
        local text = ('unresolved: %s (%s)'):format(import.specifier, import.reason)
        table.insert(items, import_item(params.uri, import.range, text))
      end
      return items
    end,
    say = when_empty('this file imports nothing'),
  },
  dependents = {
    method = 'coppice/dependents',
    params = this_file,
    items = function(result)
      return vim.tbl_map(function(file)
        return import_item(file.uri, file.range)
      end, result.files)
    end,
    say = when_empty('nothing imports this file'),
  },
  path = {
    method = 'coppice/path',
    takes_file = true,
    params = function(file)
      return { from = vim.uri_from_bufnr(0), to = vim.uri_from_fname(vim.fs.abspath(file)) }
    end,
    items = function(result)
      return add_steps({}, result.steps, 'imports ')
    end,
    say = when_empty('no chain of imports leads there'),
  },
  cycles = {
    method = 'coppice/cycles',
    items = function(result)
      local items = {}
      for number, cycle in ipairs(result.cycles) do
        add_steps(items, cycle.loop, ('cycle %d (%d files): imports '):format(number, cycle.size))
      end
      return items
    end,
    say = when_empty('there are no import cycles'),
  },
  status = {
    method = 'coppice/status',
    items = function(result)
      return vim.tbl_map(function(failure)
        return file_item(failure.uri, 'left out: ' .. failure.reason)
      end, result.failed)
    end,
    say = require('coppice').summary,
  },
}

local function notify(message, level)
  vim.notify('Coppice: ' .. message, level)
end

---@param arguments string[]
---@param bang boolean
function M.run(arguments, bang)
  local name, file = arguments[1] or 'status', arguments[2]
  local subcommand = subcommands[name]
  local moves = name == 'move' and file and not arguments[4]
  if not moves and (not subcommand or (file ~= nil) ~= (subcommand.takes_file or false) or arguments[3]) then
    return notify('use references, deps, dependents, path FILE, cycles, move [FROM] TO or status', vim.log.levels.ERROR)
  end
  local client = vim.lsp.get_clients({ name = 'coppice', bufnr = 0 })[1]
    or (arguments[3] or subcommand and not subcommand.params) and vim.lsp.get_clients({ name = 'coppice' })[1]
  if not client then
    return notify('not attached to this buffer; see :checkhealth coppice', vim.log.levels.ERROR)
  end
  if moves then
    local from = arguments[3] and file or vim.api.nvim_buf_get_name(0)
    local failure, summary = require('coppice.move').run(from, arguments[3] or file)
    return notify(failure or summary, failure and vim.log.levels.ERROR)
  end

  local params = subcommand.params and subcommand.params(file, bang) or vim.empty_dict()
  local title = 'Coppice ' .. name .. (params.uri and ' ' .. short(params.uri) or '')
  client:request(subcommand.method, params, function(failure, result)
    if failure then
      return notify(failure.message, vim.log.levels.ERROR)
    end
    if not result then
      return notify('this file is not indexed', vim.log.levels.WARN)
    end
    local items = subcommand.items(result, params)
    local message = subcommand.say(result, #items)
    local causes = table.concat(result.incomplete or {}, '; ')
    local mark = causes ~= '' and ' (may be incomplete)' or ''
    -- An empty answer replaces the list too, lest an old one be taken for it.
    vim.fn.setqflist({}, ' ', { title = title .. mark, items = items })
    vim.cmd(#items > 0 and 'botright copen' or 'cclose')
    if causes ~= '' then
      notify((message and message .. '; ' or '') .. 'may be incomplete: ' .. causes, vim.log.levels.WARN)
    elseif message then
      notify(message)
    end
  end, 0)
end

---@param word string
---@param line string the command line up to the cursor
function M.complete(word, line)
  local name = line:match('Coppice!?%s+(%S+)%s')
  if name then
    return (name == 'move' or (subcommands[name] or {}).takes_file) and vim.fn.getcompletion(word, 'file') or {}
  end
  return vim.fn.sort(vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, word)
  end, vim.list_extend({ 'move' }, vim.tbl_keys(subcommands))))
end

return M
