//! What is known of a file before it runs: its imports, its CommonJS exports and its parameters.

use loopsim_core::{Parameter, Value};
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    AssignmentExpression, CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression,
    ImportDeclaration, ImportDeclarationSpecifier, ObjectPropertyKind, StringLiteral, TemplateLiteral,
    UnaryOperator, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
use rustc_hash::FxHashMap;

/// A long chain such as `a + b + c` is no nesting to a parser, but is to whoever walks its tree.
pub const DEEPEST: u32 = 1000;

pub struct Import {
    pub specifier: String,
    /// Of the specifier in the code, in bytes.
    pub offset: usize,
    /// `None` for all that the module has.
    pub names: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Outline {
    pub has_module_syntax: bool,
    pub reads_meta: bool,
    pub imports: Vec<Import>,
    /// What it assigns to `exports`, which is all that Node knows of a CommonJS file that has not run.
    pub exports: Vec<String>,
    /// The modules whose exports it passes on.
    pub passes_on: Vec<String>,
    /// Whether it calls `require` or assigns exports.
    pub is_common_js: bool,
    pub parameters: Vec<Parameter>,
    /// Strings that look like relative paths, as those of imports and workers do.
    pub paths: Vec<String>,
}

impl Outline {
    /// `code` must have passed QuickJS's parser, which unlike oxc's refuses what would overflow the stack.
    pub fn of(code: &str, is_module: bool) -> Outline {
        let (allocator, kind) =
            (Allocator::default(), if is_module { SourceType::mjs() } else { SourceType::cjs() });
        let options = ParseOptions {
            allow_return_outside_function: true,
            preserve_parens: false,
            ..ParseOptions::default()
        };
        let parsed = Parser::new(&allocator, code, kind).with_options(options).parse();
        let record = &parsed.module_record;
        let found = Outline {
            has_module_syntax: record.has_module_syntax,
            reads_meta: !record.import_metas.is_empty(),
            ..Outline::default()
        };
        let mut reader = Reader { code, depth: 0, required: FxHashMap::default(), found };
        reader.visit_program(&parsed.program);
        reader.found
    }
}

struct Reader<'c> {
    code: &'c str,
    depth: u32,
    /// The specifier that each variable was required by.
    required: FxHashMap<String, String>,
    found: Outline,
}

fn text_of(expression: &Expression) -> Option<String> {
    match expression {
        Expression::StringLiteral(text) => Some(text.value.to_string()),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|text| text.to_string()),
        _ => None,
    }
}

fn literal(expression: &Expression) -> Option<Value> {
    match expression {
        Expression::NumericLiteral(number) => Some(Value::Number(number.value)),
        Expression::BooleanLiteral(switch) => Some(Value::Bool(switch.value)),
        Expression::UnaryExpression(unary) => match (unary.operator, &unary.argument) {
            (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => {
                Some(Value::Number(-number.value))
            }
            (UnaryOperator::UnaryPlus, Expression::NumericLiteral(number)) => {
                Some(Value::Number(number.value))
            }
            // How a minifier writes `true` and `false`.
            (UnaryOperator::LogicalNot, Expression::NumericLiteral(number)) => {
                Some(Value::Bool(number.value == 0.0))
            }
            _ => None,
        },
        Expression::Identifier(word) if word.name == "Infinity" => Some(Value::Number(f64::INFINITY)),
        _ => text_of(expression).map(Value::Text),
    }
}

fn argument<'e, 'a>(call: &'e CallExpression<'a>, at: usize) -> Option<&'e Expression<'a>> {
    call.arguments.get(at)?.as_expression()
}

/// The specifier of `require('...')`.
fn required(expression: &Expression) -> Option<String> {
    let Expression::CallExpression(call) = expression else { return None };
    call.callee.is_specific_id("require").then(|| text_of(argument(call, 0)?)).flatten()
}

impl<'c> Reader<'c> {
    fn text(&self, node: &impl GetSpan) -> &'c str {
        node.span().source_text(self.code)
    }

    fn is_exports(&self, node: &impl GetSpan) -> bool {
        matches!(self.text(node), "exports" | "module.exports")
    }

    fn import(&mut self, source: &StringLiteral, names: Option<Vec<String>>) {
        let (specifier, offset) = (source.value.to_string(), source.span.start as usize);
        self.found.imports.push(Import { specifier, offset, names });
    }

    /// Routers have a `param` too, so one that is not plainly `sim`'s counts only with a literal default.
    fn parameter(&self, call: &CallExpression) -> Option<Parameter> {
        let (name, default) = (text_of(argument(call, 0)?)?, argument(call, 1).and_then(literal));
        let is_ours = match call.callee.get_member_expr() {
            Some(member) if member.static_property_name() == Some("param") => {
                default.is_some() || self.text(member.object()).rsplit('.').next() == Some("sim")
            }
            _ => call.callee.is_specific_id("param"),
        };
        is_ours.then_some(Parameter { name, default })
    }
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < DEEPEST {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        if ["./", "../", "#"].iter().any(|start| text.value.starts_with(start)) {
            self.found.paths.push(text.value.to_string());
        }
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        self.found
            .paths
            .extend(template.single_quasi().filter(|it| it.starts_with('.')).map(|it| it.to_string()));
        walk::walk_template_literal(self, template);
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        let name = |specifier: &ImportDeclarationSpecifier| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(named) => Some(named.imported.name().to_string()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".to_owned()),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        };
        self.import(&import.source, import.specifiers.iter().flatten().map(name).collect());
        walk::walk_import_declaration(self, import);
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        self.import(
            &export.source,
            Some(export.specifiers.iter().map(|it| it.local.name().to_string()).collect()),
        );
        walk::walk_export_from_declaration(self, export);
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.import(&export.source, None);
        walk::walk_export_all_declaration(self, export);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let member = assignment.left.as_member_expression();
        if let Some(member) = member.filter(|member| self.is_exports(member.object())) {
            self.found.is_common_js = true;
            self.found.exports.extend(member.static_property_name().map(str::to_owned));
        } else if self.text(&assignment.left) == "module.exports" {
            self.found.is_common_js = true;
            self.found.passes_on.extend(required(&assignment.right));
            if let Expression::ObjectExpression(object) = &assignment.right {
                for property in &object.properties {
                    match property {
                        ObjectPropertyKind::ObjectProperty(own) => {
                            self.found.exports.extend(own.key.static_name().map(|name| name.to_string()));
                        }
                        ObjectPropertyKind::SpreadProperty(spread) => {
                            self.found.passes_on.extend(required(&spread.argument));
                        }
                    }
                }
            }
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.found.parameters.extend(self.parameter(call));
        match (self.text(&call.callee), argument(call, 0)) {
            ("require", _) => self.found.is_common_js = true,
            ("Object.defineProperty", Some(owner)) if self.is_exports(owner) => {
                self.found.exports.extend(argument(call, 1).and_then(text_of));
            }
            // How TypeScript writes `export *`.
            (callee, Some(module)) if callee.ends_with("__exportStar") || callee == "__export" => {
                self.found.passes_on.extend(required(module));
            }
            // And how Babel does: `var _a = require('a'); Object.keys(_a).forEach(...)`.
            ("Object.keys", Some(Expression::Identifier(module))) => {
                self.found.passes_on.extend(self.required.get(module.name.as_str()).cloned());
            }
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        if let Some(specifier) = variable.init.as_ref().and_then(required) {
            self.required.insert(self.text(&variable.id).to_owned(), specifier);
        }
        walk::walk_variable_declarator(self, variable);
    }
}
