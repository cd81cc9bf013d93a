//! The head of a scene file.

use std::collections::HashMap;
use std::fmt::Write;

/// The resources of a scene, each declared once.
#[derive(Default)]
pub(super) struct Resources {
    external: String,
    internal: String,
    references: HashMap<String, String>,
}

impl Resources {
    pub(super) fn scene(&self, nodes: &str) -> String {
        format!(
            "[gd_scene format=3]\n\n{}{}{nodes}",
            self.external, self.internal
        )
    }

    pub(super) fn file(&mut self, class: &str, path: &str) -> String {
        let id = self.references.len() + 1;
        let declare = || {
            let _ = writeln!(
                self.external,
                "[ext_resource type=\"{class}\" path=\"{path}\" id=\"{id}\"]"
            );
            format!("ExtResource(\"{id}\")")
        };
        self.references
            .entry(path.into())
            .or_insert_with(declare)
            .clone()
    }

    pub(super) fn inline(&mut self, class: &str, properties: &str) -> String {
        let id = self.references.len() + 1;
        let declare = || {
            let _ = write!(
                self.internal,
                "\n[sub_resource type=\"{class}\" id=\"{class}_{id}\"]\n{properties}"
            );
            format!("SubResource(\"{class}_{id}\")")
        };
        self.references
            .entry(properties.into())
            .or_insert_with(declare)
            .clone()
    }
}
