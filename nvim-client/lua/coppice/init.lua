local M = {}

--- The `coppice` on the PATH, or else the launcher of the checkout that this plugin is part of.
---@return string
function M.executable()
  local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))
  local launcher = vim.fs.normalize(this_file .. '/../../../../coppice')
  if vim.fn.executable('coppice') == 0 and vim.fn.executable(launcher) == 1 then
    return launcher
  end
  -- Only the full name lets Windows start a .cmd file.
  return vim.fn.has('win32') == 1 and 'coppice.cmd' or 'coppice'
end

---@param status table the result of `coppice/status`
---@return string
function M.summary(status)
  return ('%d files, %d symbols, %d pending, %d left out, %s parser'):format(
    status.files,
    status.symbols,
    status.pending,
    #status.failed,
    status.parser
  )
end

return M
