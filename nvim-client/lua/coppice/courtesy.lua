--- Leaves to a buffer's other servers what they answer too, so that nothing shows twice.
local M = {}

---@param client vim.lsp.Client
---@param method string
---@param buffer integer?
local function yields(client, method, buffer)
  local feature = method:match('^textDocument/(.*)')
  if not feature or feature:match('^did') or feature == 'diagnostic' then
    return false
  end
  buffer = type(buffer) == 'number' and buffer or 0
  if not vim.api.nvim_buf_is_valid(buffer) then
    return false
  end
  local choice = (vim.g.coppice_language_features or {})[vim.bo[buffer].filetype]
  if choice ~= nil then
    return not choice
  end
  return vim.iter(vim.lsp.get_clients({ bufnr = buffer })):any(function(other)
    return other.name ~= client.name and other:supports_method(method, buffer)
  end)
end

--- Whether another running server will edit a file for a move.
---@param client vim.lsp.Client
---@param uri string
local function yields_move(client, uri)
  local path = vim.uri_to_fname(uri)
  local filetype = vim.filetype.match({ filename = path, contents = {} })
  local choice = (vim.g.coppice_language_features or {})[filetype]
  if choice ~= nil then
    return not choice
  end
  return vim.iter(vim.lsp.get_clients()):any(function(other)
    local attached = vim.iter(pairs(other.attached_buffers)):any(function(buffer)
      return vim.bo[buffer].filetype == filetype
    end)
    return other.name ~= client.name
      and (attached or vim.list_contains(other.config.filetypes or {}, filetype))
      and vim.tbl_get(other.server_capabilities, 'workspace', 'fileOperations', 'willRename') ~= nil
  end)
end

--- Has a handler see only the edits for a move that no other server makes too.
local function with_own_edits(client, handler)
  return function(failure, edit, ...)
    for uri in pairs(edit and edit.changes or {}) do
      if yields_move(client, uri) then
        edit.changes[uri] = nil
      end
    end
    if edit and edit.documentChanges then
      edit.documentChanges = vim.tbl_filter(function(change)
        return not yields_move(client, change.textDocument.uri)
      end, edit.documentChanges)
    end
    return handler(failure, edit, ...)
  end
end

--- Neovim still takes both `client:method()` and the older `client.method()`.
local function override(client, name, method)
  client[name] = function(first, ...)
    if first == client then
      return method(...)
    end
    return method(first, ...)
  end
end

--- Capabilities hold for all of a client's buffers, so this decides at each call instead.
---@param client vim.lsp.Client
function M.install(client)
  local supports_method, request = client.supports_method, client.request

  override(client, 'supports_method', function(method, buffer)
    return supports_method(client, method, buffer) and not yields(client, method, buffer)
  end)

  -- Completion plugins read the capabilities themselves, and never ask `supports_method`.
  override(client, 'request', function(method, params, handler, buffer)
    if handler and method == 'workspace/willRenameFiles' then
      handler = with_own_edits(client, handler)
    end
    if not (handler and yields(client, method, buffer)) then
      return request(client, method, params, handler, buffer)
    end
    vim.schedule(function()
      handler(nil, nil, { method = method, client_id = client.id, bufnr = buffer, params = params })
    end)
    return true, -1
  end)
end

return M
