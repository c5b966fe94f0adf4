//! The one open file, and what an editor can ask about it. In a source, `$0` is the cursor.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use crate::project;
use crate::server::Server;

/// The first line of every source.
const IMPORTS: &str = "use pool_core::{Poolable, pool, poolable, restorable::Restorable};\n";

struct Editor {
    server: Server,
    uri: String,
    version: u32,
}

static EDITOR: LazyLock<Mutex<Editor>> = LazyLock::new(|| {
    let project = project::create("editor", "");
    let mut server = Server::start(&project);
    let uri = format!("file://{}/src/lib.rs", project.display());
    let document = json!({ "uri": uri, "languageId": "rust", "version": 0, "text": "" });
    server.notify("textDocument/didOpen", json!({ "textDocument": document }));
    Mutex::new(Editor {
        server,
        uri,
        version: 0,
    })
});

pub struct File {
    editor: MutexGuard<'static, Editor>,
    text: String,
    cursor: usize,
}

/// Replaces the file's text. Other tests wait until the result is dropped.
pub fn open(source: &str) -> File {
    let mut editor = EDITOR.lock().unwrap_or_else(PoisonError::into_inner);
    let text = format!("{IMPORTS}{source}");
    let cursor = text.find("$0").unwrap_or(0);
    let text = text.replace("$0", "");
    editor.version += 1;
    let change = json!({
        "textDocument": { "uri": editor.uri, "version": editor.version },
        "contentChanges": [{ "text": text }],
    });
    editor.server.notify("textDocument/didChange", change);
    File {
        editor,
        text,
        cursor,
    }
}

impl File {
    /// The names on offer, sorted.
    pub fn completions(mut self) -> Vec<String> {
        let list = self.ask("completion", json!({})).unwrap();
        let name = |item: &Value| item["filterText"].as_str().unwrap().replace("()", "");
        let mut names = Vec::from_iter(each(&list["items"]).map(name));
        names.sort();
        names
    }

    pub fn hover(mut self) -> String {
        let hover = self.ask("hover", json!({})).unwrap();
        hover["contents"]["value"].as_str().unwrap_or("").to_owned()
    }

    /// The text at each target, or its file's name if that is another.
    pub fn definitions(mut self) -> Vec<String> {
        let targets = self.ask("definition", json!({})).unwrap();
        let describe = |target: &Value| match target["uri"].as_str().unwrap() {
            uri if uri == self.editor.uri => self.text[self.range(target)].to_owned(),
            uri => uri.rsplit('/').next().unwrap().to_owned(),
        };
        each(&targets).map(describe).collect()
    }

    /// The source after the rename.
    pub fn rename(mut self, name: &str) -> Result<String, String> {
        let changes = self.ask("rename", json!({ "newName": name }))?;
        let [file] = Vec::from_iter(each(&changes["documentChanges"]))[..] else {
            return Err(format!("it does not change one file: {changes}"));
        };
        let mut edits = Vec::from_iter(each(&file["edits"]));
        edits.sort_by_key(|edit| self.range(edit).start);
        let mut text = self.text.clone();
        for edit in edits.into_iter().rev() {
            text.replace_range(self.range(edit), edit["newText"].as_str().unwrap());
        }
        Ok(text.replacen(IMPORTS, "", 1))
    }

    /// rust-analyzer's own errors and warnings, each after the text that it marks.
    pub fn problems(mut self) -> Vec<String> {
        let report = self.ask("diagnostic", json!({})).unwrap();
        let problems = each(&report["items"]).filter(|item| item["severity"].as_u64() <= Some(2));
        let describe =
            |item: &Value| format!("{}: {}", &self.text[self.range(item)], item["message"]);
        problems.map(describe).collect()
    }

    fn ask(&mut self, what: &str, mut params: Value) -> Result<Value, String> {
        let lines = Vec::from_iter(self.text[..self.cursor].split('\n'));
        let (line, character) = (lines.len() - 1, lines.last().unwrap().len());
        params["textDocument"] = json!({ "uri": self.editor.uri });
        params["position"] = json!({ "line": line, "character": character });
        let method = format!("textDocument/{what}");
        self.editor.server.request(&method, params)
    }

    fn range(&self, item: &Value) -> std::ops::Range<usize> {
        let offset = |end: &str| {
            let number = |name: &str| item["range"][end][name].as_u64().unwrap() as usize;
            let before = self.text.split_inclusive('\n').take(number("line"));
            before.map(str::len).sum::<usize>() + number("character")
        };
        offset("start")..offset("end")
    }
}

/// The items of a list, which the server may send as `null`.
fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
