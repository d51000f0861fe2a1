vim.api.nvim_create_user_command('Coppice', function(command)
  require('coppice.commands').run(command.fargs, command.bang)
end, {
  desc = 'Fill the quickfix list with references, or from the dependency graph',
  nargs = '*',
  bang = true,
  complete = function(word, line, column)
    return require('coppice.commands').complete(word, line:sub(1, column))
  end,
})
