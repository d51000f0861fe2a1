-- Takes docs/images/neovim.png on Coppice's own sources: Chromium photographs Neovim's grid.
local picture = vim.fs.abspath('../docs/images/neovim.png')
local COLUMNS, LINES = 130, 32

local function grid_as_html()
  local normal = vim.api.nvim_get_hl(0, { name = 'Normal' })
  local html = {
    ('<meta charset="utf-8"><body style="margin:10px;background:#%06x">'):format(normal.bg),
    '<pre style="margin:0;font:15px/18px DejaVu Sans Mono,monospace">',
  }
  for row = 0, LINES - 2 do
    for column = 0, COLUMNS - 1 do
      local text, look = unpack(vim.api.nvim__inspect_cell(1, row, column))
      look = look or {}
      html[#html + 1] = ('<span style="color:#%06x;background:#%06x">&#%d;</span>'):format(
        look.foreground or normal.fg,
        look.background or normal.bg,
        vim.fn.char2nr(text)
      )
    end
    html[#html + 1] = '\n'
  end
  return table.concat(html)
end

local function take()
  vim.cmd('colorscheme habamax | set termguicolors number columns=' .. COLUMNS .. ' lines=' .. LINES)
  vim.lsp.enable('coppice')
  vim.cmd.lcd('../server/src/main/java/dev/coppice/server')
  vim.cmd.edit('index/Snapshot.java')
  assert(vim.wait(90000, function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end))
  vim.fn.search('^public final class')
  vim.cmd('normal! 5kzt')
  vim.cmd('Coppice dependents')
  assert(vim.wait(90000, function()
    return vim.bo.buftype == 'quickfix'
  end))
  -- The first look at a cell makes Neovim renumber its highlights.
  vim.api.nvim__inspect_cell(1, 0, 0)
  vim.cmd('redraw!')

  local page = vim.env.SCRATCH .. '/screen.html'
  vim.fn.writefile(vim.split(grid_as_html(), '\n'), page)
  local script = [[
    const { chromium } = require('../vscode-client/node_modules/playwright-core');
    const [executablePath, page, path] = process.argv.slice(1);
    chromium.launch({ executablePath }).then(async (browser) => {
      const tab = await browser.newPage({ viewport: { width: 1195, height: 578 }, offline: true });
      await tab.goto('file://' + page);
      await tab.screenshot({ path });
      await browser.close();
    });
  ]]
  local command = { 'node', '-e', script, vim.fn.exepath('chromium'), page, picture }
  local result = vim.system(command, { cwd = vim.fn.getcwd(-1, -1) }):wait()
  assert(result.code == 0, result.stderr)
end

vim.schedule(function()
  local taken, failure = pcall(take)
  io.stderr:write(failure or '')
  vim.cmd(taken and 'qall!' or 'cquit')
end)
