-- The set-up of docs/editors.md, then a diagnostic, a quick-fix and a rename through Neovim's own commands.
vim.filetype.add({ extension = { wt = "json", pipeline = "yaml" } })
vim.lsp.config("flowsift", {
  cmd = { arg[1], arg[2], "lsp", "--stdio" },
  filetypes = { "json", "jsonc", "yaml" },
  root_markers = { "flowsift.json", ".git" },
  settings = { flowsift = { weatherEdition = "classic" } },
})
vim.lsp.enable("flowsift")

local original = [[
{
  "nodes": [
    { "id": "start", "position": { "x": 0, "y": 0 }, "data": { "label": "Début 😀" }, "selected": true },
    { "id": "finish", "position": { "x": 300, "y": 0 }, "data": { "label": "End" } }
  ],
  "edges": [{ "id": "start-finish", "source": "start", "target": "finish" }]
}]]

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

local function step(name, holds)
  assert(vim.wait(180000, holds, 20), name .. " failed. The buffer holds:\n" .. text())
  io.stdout:write("ok " .. name .. "\n")
end

vim.fn.writefile(vim.split(original, "\n"), "my flow.json")
vim.cmd("filetype on")
vim.cmd.edit(vim.fn.fnameescape("my flow.json"))

step("diagnostics", function()
  local found = vim.diagnostic.get(0)
  return #found == 1
    and found[1].code == "frontend-field"
    and vim.fn.getline(found[1].lnum + 1):sub(found[1].col + 1, found[1].end_col) == '"selected": true'
end)

vim.fn.search("selected")
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred
  end,
})
local fixed = original:gsub(', "selected": true', "")
step("quick-fix", function()
  return text() == fixed and #vim.diagnostic.get(0) == 0
end)

vim.fn.search([["source": "\zsstart]])
vim.lsp.buf.rename("origin")
step("rename", function()
  return text() == (fixed:gsub("start", "origin"))
end)
