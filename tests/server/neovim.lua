-- Works the model of neovim.py with Neovim's own commands, and writes down what they did.
local seen = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

local function go_to(line, word)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(word, 1, true) - 1 })
end

await("an error", function() return #vim.diagnostic.get(0) > 0 end)
local error = vim.diagnostic.get(0)[1]
seen.underlined = vim.fn.getline(error.lnum + 1):sub(error.col + 1, error.end_col)

go_to(7, "balcão")
vim.lsp.buf.definition()
await("the jump", function() return vim.fn.line(".") ~= 7 end)
seen.definition = vim.api.nvim_win_get_cursor(0)

go_to(3, "exponencial")
vim.lsp.buf.hover()
await("the help", function() return #vim.api.nvim_list_wins() == 2 end)
local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
seen.hover = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, false), "\n")

-- The answer to CTRL-X CTRL-O comes later, so insert mode must last until then.
go_to(7, "zé")
_G.await_completion = function()
  await("the completion", function() return vim.fn.getline(7):find("utilizacao") ~= nil end)
end
local keys = "cwbalcão.util<C-x><C-o><Cmd>lua await_completion()<CR><Esc>"
vim.o.completeopt = "menu"
vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "tx", false)
seen.completed = vim.fn.getline(7)
await("the error to go", function() return #vim.diagnostic.get(0) == 0 end)

-- The list that it fills depends on the version.
local function listed() return vim.list_extend(vim.fn.getqflist(), vim.fn.getloclist(1)) end
vim.lsp.buf.document_symbol()
await("the outline", function() return #listed() > 0 end)
seen.outline = vim.tbl_map(function(entry) return entry.text end, listed())

vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
