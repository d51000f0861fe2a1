--- Moves a file or a folder, with the edits that the running servers ask for.
local M = {}

local PATIENCE_MS = 60000

local function taking(operation)
  return vim.tbl_filter(function(client)
    return vim.tbl_get(client.server_capabilities, 'workspace', 'fileOperations', operation) ~= nil
  end, vim.lsp.get_clients())
end

--- The edits are left unsaved, for review.
---@param from string
---@param to string an existing folder, or a path that ends in a slash, takes it under its name
---@return string? failure
---@return string? summary
function M.run(from, to)
  local into = vim.fn.isdirectory(vim.fs.normalize(to)) == 1 or to:match('/$')
  from, to = vim.fs.normalize(vim.fs.abspath(from)), vim.fs.normalize(vim.fs.abspath(to))
  to = into and vim.fs.joinpath(to, vim.fs.basename(from)) or to
  if not vim.uv.fs_lstat(from) then
    return from .. ' does not exist'
  elseif vim.uv.fs_lstat(to) then
    return to .. ' exists already'
  elseif vim.fs.relpath(from, to) then
    return 'a folder cannot move into itself'
  end

  local params = { files = { { oldUri = vim.uri_from_fname(from), newUri = vim.uri_from_fname(to) } } }
  local edits = {}
  for _, client in ipairs(taking('willRename')) do
    local response, failure = client:request_sync('workspace/willRenameFiles', params, PATIENCE_MS)
    if not response or response.err then
      return ('nothing was moved, as %s failed: %s'):format(client.name, failure or response.err.message)
    end
    edits[client] = response.result
  end
  -- Find out that the move will fail before any text is edited for it.
  local made = pcall(vim.fn.mkdir, vim.fs.dirname(to), 'p')
  if not made or vim.fn.filewritable(vim.fs.dirname(to)) ~= 2 or vim.fn.filewritable(vim.fs.dirname(from)) ~= 2 then
    return 'nothing was moved, as a folder cannot be written'
  end
  local count = 0
  for client, edit in pairs(edits) do
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
    count = count + vim.tbl_count(edit.documentChanges or edit.changes or {})
  end
  vim.lsp.util.rename(from, to)
  for _, client in ipairs(taking('didRename')) do
    client:notify('workspace/didRenameFiles', params)
  end
  local edited = (', and edited %d file%s; :wall saves'):format(count, count == 1 and '' or 's')
  return nil, 'moved to ' .. vim.fn.fnamemodify(to, ':~:.') .. (count > 0 and edited or '')
end

return M
