//! A bound on the depth of a script's syntax tree.
//!
//! The compiler recurses over that tree on the native stack. It limits brackets and blocks by itself, but a flat chain
//! such as `1+1+1…` or `a.b.c…` is as deep a tree as it is long. One pass over the tokens finds both kinds.

use rilua::compiler::lexer::Lexer;
use rilua::compiler::token::Token;

const MAX_DEPTH: u32 = 400;
const LEAST_DEPTH: u32 = 20;
/// The tree takes far more memory than the text.
const MAX_TOKENS: u32 = 1_000_000;

/// A pair of brackets or a block that is open.
#[derive(Default)]
struct Level {
    /// The operators, indexings and calls so far in the current expression.
    links: u32,
    /// The depth of the deepest level that has closed in that expression.
    inner: u32,
    /// The depth of the deepest expression so far.
    deepest: u32,
}

/// On failure, the line and what is wrong. Errors of syntax are left to the compiler.
///
/// `native_depth` is how many calls are on the native stack already, and leaves that much less room.
pub fn check(source: &[u8], native_depth: u16) -> Result<(), (u32, &'static str)> {
    let max_depth = MAX_DEPTH.saturating_sub(4 * u32::from(native_depth)).max(LEAST_DEPTH);
    let (mut lexer, mut outer, mut level) = (Lexer::new(source, ""), Vec::new(), Level::default());
    let mut after_operand = false;
    for _ in 0..MAX_TOKENS {
        let Ok((token, span)) = lexer.next() else { return Ok(()) };
        match token {
            Token::Eos => return Ok(()),
            Token::Char(b'(' | b'[' | b'{') => {
                level.links += u32::from(after_operand);
                outer.push(std::mem::take(&mut level));
            }
            Token::Function => outer.push(std::mem::take(&mut level)),
            Token::Do | Token::If | Token::Repeat => {
                (level.links, level.inner) = (0, 0);
                outer.push(std::mem::take(&mut level));
            }
            Token::Char(b')' | b']' | b'}') | Token::End | Token::Until => {
                let depth = level.deepest + 1;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
            }
            Token::Str(_) => level.links += u32::from(after_operand),
            // Two operands in a row belong to two statements.
            Token::Name(_) if after_operand => (level.links, level.inner) = (0, 0),
            Token::Char(b',' | b';' | b'=') | Token::Local | Token::Then | Token::ElseIf | Token::Else => {
                (level.links, level.inner) = (0, 0);
            }
            Token::Char(_) | Token::And | Token::Or | Token::Not | Token::Concat => level.links += 1,
            Token::Eq | Token::Ne | Token::Le | Token::Ge => level.links += 1,
            _ => {}
        }
        after_operand = ends_operand(&token);
        level.deepest = level.deepest.max(level.links + level.inner);
        if level.deepest + outer.len() as u32 > max_depth {
            return Err((span.line, "chunk has too many syntax levels"));
        }
    }
    Err((lexer.line(), "chunk is longer than Glasskey's limit of a million tokens"))
}

fn ends_operand(token: &Token) -> bool {
    matches!(token, Token::Name(_) | Token::Number(_) | Token::Str(_) | Token::Char(b')' | b']' | b'}'))
        || matches!(token, Token::True | Token::False | Token::Nil | Token::Dots | Token::End)
}
