local M = {}

local PATIENCE_MS = 10000

local function check_program()
  local cmd = vim.lsp.config.coppice.cmd
  if type(cmd) ~= 'table' then
    return
  end
  if vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(cmd[1] .. ' was not found', "Put Coppice's bin folder on the PATH.")
  end
  local doctor = vim.system({ cmd[1], 'doctor' }, { text = true }):wait()
  local report = doctor.code == 0 and vim.health.ok or vim.health.error
  report(('`%s doctor`\n%s'):format(cmd[1], vim.trim(doctor.stdout .. doctor.stderr)))
end

---@param client vim.lsp.Client
local function check_libraries(client)
  local response = client:request_sync('coppice/libraries', vim.empty_dict(), PATIENCE_MS)
  if not (response and response.result) then
    return vim.health.info('The libraries are not known yet. Check again once the index is done.')
  end
  for _, libraries in ipairs(response.result) do
    local subject = vim.fn.fnamemodify(vim.uri_to_fname(libraries.uri), ':~:.')
    local line = ('%s libraries of %s'):format(libraries.language, subject)
      .. (libraries.found ~= '' and ': ' .. libraries.found or '')
    if #libraries.missing == 0 then
      vim.health.ok(line)
    else
      local missing = table.concat(libraries.missing, ', ')
      vim.health.warn(line .. '\nNot found: ' .. missing, libraries.remedy ~= '' and libraries.remedy or nil)
    end
  end
end

---@param client vim.lsp.Client
local function check_server(client)
  local root = client.root_dir or 'Files outside any project'
  local response = client:request_sync('coppice/status', vim.empty_dict(), PATIENCE_MS)
  if not (response and response.result) then
    return vim.health.error(root .. ': the server does not answer', 'See :checkhealth vim.lsp.')
  end
  vim.health.ok(root .. ': ' .. require('coppice').summary(response.result))
  if #response.result.failed > 0 then
    vim.health.warn('Some files were left out', ':Coppice status lists them.')
  end
  check_libraries(client)
end

function M.check()
  vim.health.start('Installation')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Coppice needs Neovim 0.11 or newer')
  end
  check_program()

  vim.health.start('Workspaces')
  local clients = vim.lsp.get_clients({ name = 'coppice' })
  if #clients == 0 then
    vim.health.warn('No server runs', "Call vim.lsp.enable('coppice'), and open a source file.")
  end
  vim.iter(clients):each(check_server)
end

return M
