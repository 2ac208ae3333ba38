-- Edits main.tf as a user would, and prints what Neovim shows after each step. NeovimTest runs it.
local function say(step, text)
  io.stdout:write(step, ': ', text, '\n')
end

local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 10), 'waited in vain for ' .. what)
end

local answered
local publish = vim.lsp.handlers['textDocument/publishDiagnostics']
vim.lsp.handlers['textDocument/publishDiagnostics'] = function(problem, result, context)
  publish(problem, result, context)
  answered = result.version
end

local function say_findings(step)
  wait_for('diagnostics', function() return answered == vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()] end)
  local found = vim.tbl_map(function(each)
    return ('%s at %d:%d'):format(each.code, each.lnum + 1, each.col + 1)
  end, vim.diagnostic.get(0))
  say(step, #found == 0 and 'no finding' or table.concat(found, ', '))
end

local function apply(title)
  local before = vim.b.changedtick
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  wait_for(title, function() return vim.b.changedtick ~= before end)
end

local function after_cursor()
  return vim.api.nvim_get_current_line():sub(vim.fn.col('.'))
end

local status
vim.lsp.config('failpath', { on_exit = function(code) status = code end })
vim.cmd.edit('main.tf')
say_findings('opened')

local faulty = { '    command = "mkdir out"' }
vim.api.nvim_buf_set_lines(0, 2, 3, true, faulty)
say_findings('typed')

vim.api.nvim_win_set_cursor(0, { 3, 17 })
local hovers = vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 120000)
say('hover', select(2, next(hovers)).result.contents.value:match('[^\n]*'))

apply('Fix: ')
say('fixed', vim.trim(vim.fn.getline(3)))
say_findings('then')

vim.api.nvim_buf_set_lines(0, 2, 3, true, faulty)
say_findings('undone')

apply('Ignore ')
wait_for('the reason to be selected', function() return vim.startswith(after_cursor(), 'TODO') end)
say('cursor', after_cursor())
say_findings('ignored')

vim.lsp.get_clients()[1]:stop()
wait_for('the server to end', function() return status ~= nil end)
say('exit', status)
