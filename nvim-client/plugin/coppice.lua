vim.api.nvim_create_user_command('Coppice', function(command)
  require('coppice.commands').run(command.fargs, command.bang)
end, {
  desc = 'List references or dependencies, or move a file with its imports',
  nargs = '*',
  bang = true,
  complete = function(word, line, column)
    return require('coppice.commands').complete(word, line:sub(1, column))
  end,
})
