-- Drives `terrace lsp` from Neovim, set up by the manual's own lines. Any failure exits with 1.
dofile(vim.env.SETUP)

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "no " .. what .. ": " .. vim.inspect(vim.diagnostic.get()))
end

local function same(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. " is not " .. vim.inspect(expected))
end

local function ask(method, line, column)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 60000))
  return answer.result
end

local function line(number)
  return vim.fn.getline(number)
end

local function hasHint(label)
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
    return hint.inlay_hint.label == label
  end)
end

vim.cmd.edit("main.tf")
wait("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
same(line(found.lnum + 1):sub(found.col + 1, found.end_col), "var.stag")

same(ask("textDocument/completion", 5, #line(5) - 2)[1].label, "stage")
vim.fn.setline(5, (line(5):gsub("stag", "stage")))
wait("mended file", function() return #vim.diagnostic.get(0) == 0 end)
wait("hint", function() return hasHint('= "😀-dev"') end)
assert(ask("textDocument/hover", 5, #line(5) - 4).contents.value:find('"dev"', 1, true))

vim.ui.select = function(items, _, choose) choose(items[1], 1) end
vim.lsp.buf.code_action()
wait("hint from prod.tfvars", function() return hasHint('= "😀-prod"') end)

vim.lsp.buf.format({ timeout_ms = 60000 })
same(line(5), '  name   = "😀-${var.stage}"')

vim.api.nvim_win_set_cursor(0, { 5, 2 })
vim.lsp.buf.definition()
wait("jump", function() return vim.fn.expand("%:t") == "web.tf" end)
wait("client", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
wait("hint in the module", function() return hasHint("2 instances") end)

vim.api.nvim_win_set_cursor(0, { 1, 11 })
vim.lsp.buf.rename("title")
wait("renamed variable", function() return line(1):find("title") end)
vim.api.nvim_win_set_cursor(0, { 3, 28 })
vim.lsp.buf.rename("page")
wait("renamed resource", function() return line(3):find("page") end)
vim.cmd.wall()

local client = vim.lsp.get_clients()[1]
client:stop()
wait("exit", function() return client.rpc.is_closing() end)
