-- Edits the .tf files of the current folder in turn, and times the server's answer to each edit. bin/benchmark runs it.
-- Usage: nvim --clean -l time-edits.lua LAUNCHER EDITS
-- It prints JSON: the seconds of each edit, and the server's resident memory in KiB after each.
local launcher, count = arg[1], tonumber(arg[2])
local answered = {}
local server = vim.lsp.rpc.start({ 'sh', '-c', 'echo $$ >"$1" && exec "$0" lsp', launcher, vim.fs.joinpath(vim.env.scratch, 'pid') }, {
  notification = function(method, params)
    assert(method ~= 'window/showMessage', params.message)
    if method == 'textDocument/publishDiagnostics' and params.version then
      answered[params.uri .. params.version] = vim.uv.hrtime()
    end
  end,
})

local function seconds_until_answered(method, params)
  local start = vim.uv.hrtime()
  local key = params.textDocument.uri .. params.textDocument.version
  server.notify(method, params)
  assert(vim.wait(120000, function() return answered[key] ~= nil end, 1), 'no answer')
  return (answered[key] - start) / 1e9
end

local function resident_kib()
  local pid = vim.fn.readfile(vim.fs.joinpath(vim.env.scratch, 'pid'))[1]
  return tonumber(vim.system({ 'ps', '-o', 'rss=', '-p', pid }):wait().stdout)
end

server.request('initialize', { rootUri = vim.uri_from_fname(vim.fn.getcwd()), capabilities = vim.empty_dict() }, function() end)
local files = vim.tbl_map(function(path)
  return { uri = vim.uri_from_fname(vim.fs.abspath(path)), text = table.concat(vim.fn.readfile(path, 'b'), '\n') }
end, vim.fn.glob('*.tf', true, true))
for _, file in ipairs(files) do
  seconds_until_answered('textDocument/didOpen', {
    textDocument = { uri = file.uri, languageId = 'terraform', version = 0, text = file.text },
  })
end

local seconds, kib = {}, {}
for edit = 1, count do
  local file = files[edit % #files + 1]
  -- A first line of another length moves all that is in the file, so no result for that file can be kept.
  seconds[edit] = seconds_until_answered('textDocument/didChange', {
    textDocument = { uri = file.uri, version = edit },
    contentChanges = { { text = '#' .. ('x'):rep(edit % 97) .. '\n' .. file.text } },
  })
  kib[edit] = resident_kib()
end
server.terminate()
io.write(vim.json.encode({ seconds = seconds, kib = kib }), '\n')
