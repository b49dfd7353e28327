//! The grammar.
//!
//! ```text
//! applied = chain {"(" list ")"}
//! chain   = term ["o" [integer "o"] chain] | "origin" "(" list ")" "o" chain
//!         | swizzle "o" [pointer "o"] [integer "o"] chain
//! term    = sum [":" sum]
//! sum     = scaled {("+" | "-") scaled}, where each has an "@"
//! scaled  = product {"@" atom}
//! product = atom {"*" atom}
//! atom    = integer | "_" | "(" list ")" | "<" list ">" | swizzle | word "(" list ")" | name | foreign
//! name    = word ["." word] ["<" integer ">"]
//! swizzle = ("Sw" | "S" | "Swizzle") ("<" list ">" | "(" list ")")
//! pointer = "smem_ptr" "[" integer "b" "]"
//! ```

use super::TokenKind::{End, Int, Symbol, Unknown, Word};
use super::{Expr, Foreign, Gives, Node, Op, Span, Token, TokenKind, Value, Wants, promise};
use crate::layout::InputNames;
use crate::limits::MAX_NESTING;
use crate::{Error, ErrorKind, Quote, SymbolicLayout};

/// [`parse`] needs room for a node for each token, and so many more.
pub const NODE_SLACK: usize = 8;

/// Where tokens came from.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// Text, in which a name is a mistake.
    Text,
    /// Text, in which a name is looked up.
    Named(&'a dyn Lookup),
    /// A macro call, in which a name is Rust's.
    Rust,
}

impl Dialect<'_> {
    /// The value that `word` alone is looked up as.
    pub(super) fn value(self, word: &str) -> Option<Value> {
        let Self::Named(lookup) = self else { return None };
        lookup.value(Name { word, part: "", width: None })
    }
}

/// An operand written as `word`, `word.part`, `word<width>` or `word.part<width>`.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the type's text explains its fields")]
pub struct Name<'t> {
    pub word: &'t str,
    pub part: &'t str,
    pub width: Option<u32>,
}

/// One of the calls in `partition_A(make_tiled_mma(ATOM, atoms), L)`, without the call inside it.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the type's text explains its fields")]
pub struct TiledCall<'t> {
    pub name: &'t str,
    pub atom: Option<Name<'t>>,
    pub operands: &'t [Expr<'t>],
}

/// What the names in a text stand for.
pub trait Lookup {
    /// The value of `name`, if it has one.
    fn value(&self, name: Name<'_>) -> Option<Value>;

    /// The value of calls on a tiled copy or MMA, from the innermost, if they have one.
    fn tiled(&self, calls: &[TiledCall<'_>]) -> Option<Value>;

    /// Stores a value for the tree to borrow, since this crate cannot allocate.
    fn keep(&self, value: Value) -> &Value;
}

/// An expression and the names of its run-time integers.
pub struct Parsed<'a> {
    /// The expression.
    pub expr: Expr<'a>,
    pub(super) names: InputNames,
}

/// Parses `tokens`, whose last is [`TokenKind::End`], into a tree that lives in `nodes`.
///
/// # Errors
/// If they are not one expression.
pub fn parse<'a>(
    tokens: &[Token<'_>],
    dialect: Dialect<'a>,
    nodes: &'a mut [Expr<'a>],
) -> Result<Parsed<'a>, Error> {
    let names = InputNames::NONE;
    let mut parser =
        Parser { tokens, next: 0, dialect, nodes, stacked: 0, depth: 0, names, chain: Span::NONE };
    let expr = parser.applied()?;
    parser.expect(End, "the end of the expression")?;
    Ok(Parsed { expr, names: parser.names })
}

struct Parser<'a, 't> {
    tokens: &'t [Token<'t>],
    next: usize,
    dialect: Dialect<'a>,
    /// Unfinished lists are stacked at the front, and finished ones are split off the back.
    nodes: &'a mut [Expr<'a>],
    stacked: usize,
    depth: usize,
    names: InputNames,
    /// The latest `A o B`, around which parentheses only group.
    chain: Span,
}

impl<'a, 't> Parser<'a, 't> {
    fn peek(&self, ahead: usize) -> Token<'t> {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn eat(&mut self, kind: TokenKind<'_>) -> bool {
        let found = self.peek(0).kind == kind;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, kind: TokenKind<'_>, expected: &'static str) -> Result<(), Error> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn unexpected(&self, expected: &'static str) -> Error {
        let Token { kind, span } = self.peek(0);
        Error::new(ErrorKind::Syntax { expected, found: Quote::of(kind) }).at(span)
    }

    /// The expression from `start` to the last token read.
    fn since(&self, start: Span, node: Node<'a>) -> Expr<'a> {
        Expr { span: start.to(self.tokens[self.next - 1].span), ..Expr::new(node) }
    }

    fn stack(&mut self, expr: Expr<'a>) -> Result<(), Error> {
        *self.nodes.get_mut(self.stacked).ok_or(Error::new(ErrorKind::TextTooLong))? = expr;
        self.stacked += 1;
        Ok(())
    }

    /// Moves the expressions stacked since `mark` to their final place.
    fn finish_list(&mut self, mark: usize) -> &'a [Expr<'a>] {
        let nodes = core::mem::take(&mut self.nodes);
        let place = nodes.len() - (self.stacked - mark);
        nodes.copy_within(mark..self.stacked, place);
        let (free, list) = nodes.split_at_mut(place);
        (self.nodes, self.stacked) = (free, mark);
        list
    }

    fn call(&mut self, start: Span, op: Op, operands: &[Expr<'a>]) -> Result<Expr<'a>, Error> {
        let mark = self.stacked;
        operands.iter().try_for_each(|&operand| self.stack(operand))?;
        let operands = self.finish_list(mark);
        Ok(self.since(start, Node::Call(op, operands)))
    }

    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Error::new(ErrorKind::TextTooDeep).at(self.peek(0).span));
        }
        Ok(())
    }

    fn chain(&mut self) -> Result<Expr<'a>, Error> {
        self.descend()?;
        let chain = if self.is_at_origin() {
            self.origin()?
        } else {
            let first = self.term()?;
            self.chain_from(first)?
        };
        self.depth -= 1;
        Ok(chain)
    }

    fn is_at_origin(&self) -> bool {
        matches!(self.peek(0).kind, Word("origin")) && self.peek(1).kind == Symbol('(')
    }

    fn chain_from(&mut self, first: Expr<'a>) -> Result<Expr<'a>, Error> {
        if !self.eat(Word("o")) {
            return Ok(first);
        }
        let left = *first.ungrouped();
        let chain = if left.gives() == Some(Gives::Swizzle) {
            self.swizzled(first.span, left)?
        } else {
            let (offset, right) = (self.offset()?, *self.chain()?.ungrouped());
            match offset {
                Some(offset) => self.call(first.span, Op::Composed, &[left, right, offset])?,
                None => self.call(first.span, Op::Composition, &[left, right])?,
            }
        };
        self.chain = chain.span;
        Ok(chain)
    }

    /// The `k o` of `A o k o B`, which is `A(k + B(i))` and must not be read with the layout `k:1`.
    fn offset(&mut self) -> Result<Option<Expr<'a>>, Error> {
        let signed = usize::from(self.peek(0).kind == Symbol('-'));
        let is_integer = match self.peek(signed).kind {
            _ if self.peek(signed + 1).kind != Word("o") => false,
            Word(word) => matches!(self.dialect.value(word), Some(Value::Int(_))),
            kind => matches!(kind, Int(_) | Unknown(_)),
        };
        let offset = is_integer.then(|| self.atom()).transpose()?;
        self.next += usize::from(is_integer);
        Ok(offset)
    }

    /// `origin(..) o` and what follows it.
    fn origin(&mut self) -> Result<Expr<'a>, Error> {
        let start = self.peek(0).span;
        self.next += 1;
        let origin = match self.list(')', None)? {
            [only] => *only,
            entries => self.since(start, Node::Tuple(entries)),
        };
        self.expect(Word("o"), "`o` and a layout")?;
        let layout = *self.chain()?.ungrouped();
        let chain = self.call(start, Op::Origin, &[layout, origin])?;
        self.chain = chain.span;
        Ok(chain)
    }

    /// A chain, and the coordinates that it is applied to.
    fn applied(&mut self) -> Result<Expr<'a>, Error> {
        let (mut value, depth) = (self.chain()?, self.depth);
        while self.peek(0).kind == Symbol('(')
            && let layout = *value.ungrouped()
            && (layout.gives() == Some(Gives::Layout) || matches!(layout.node, Node::Foreign(_)))
        {
            self.descend()?;
            let coordinate = match self.tuple()? {
                Expr { node: Node::Tuple([only]), .. } => *only,
                tuple => tuple,
            };
            let op = if has_free(&coordinate) { Op::Slice } else { Op::Crd2idx };
            value = self.call(value.span, op, &[coordinate, layout])?;
        }
        self.depth = depth;
        Ok(value)
    }

    /// `swizzle o offset o inner`, which is a swizzle if `inner` is one.
    fn under(&mut self, start: Span, operands: [Expr<'a>; 3]) -> Result<Expr<'a>, Error> {
        match (operands[1].gives(), operands[2].node) {
            (Some(Gives::Swizzle), Node::Int(0)) => {
                self.call(start, Op::ComposeSwizzles, &operands[..2])
            }
            _ => self.call(start, Op::Swizzled, &operands),
        }
    }

    /// What follows `swizzle o`.
    fn swizzled(&mut self, start: Span, swizzle: Expr<'a>) -> Result<Expr<'a>, Error> {
        self.descend()?;
        let bits = if self.eat(Word("smem_ptr")) { Some(self.element_bits()?) } else { None };
        let term = if self.is_at_origin() { self.origin()? } else { self.term()? };
        let integer = matches!(term.node, Node::Int(_) | Node::Input(..))
            || matches!(term.node, Node::Foreign(Foreign::Constant))
            || matches!(term.gives(), Some(Gives::Count | Gives::Tuple));
        let (offset, layout) = if integer && self.eat(Word("o")) {
            (term, self.chain()?)
        } else {
            (Expr::new(Node::Int(0)), self.chain_from(term)?)
        };
        self.depth -= 1;
        match bits {
            Some(bits) => {
                self.call(start, Op::ByteSwizzled, &[swizzle, *layout.ungrouped(), offset, bits])
            }
            None => self.under(start, [swizzle, *layout.ungrouped(), offset]),
        }
    }

    /// The `[16b] o` after `smem_ptr`.
    fn element_bits(&mut self) -> Result<Expr<'a>, Error> {
        self.expect(Symbol('['), "the element width, as in smem_ptr[16b]")?;
        let bits = self.atom()?;
        self.expect(Word("b"), "`b` after the element width")?;
        self.expect(Symbol(']'), "`]`")?;
        self.expect(Word("o"), "`o` and a layout")?;
        Ok(bits)
    }

    fn term(&mut self) -> Result<Expr<'a>, Error> {
        let shape = self.sum()?;
        if !self.eat(Symbol(':')) {
            return Ok(shape);
        }
        let stride = self.sum()?;
        self.call(shape.span, Op::Pair, &[shape, stride])
    }

    /// A stride along several axes, such as `1@0+2@1`.
    fn sum(&mut self) -> Result<Expr<'a>, Error> {
        let has_axis = |term: &Expr<'_>| matches!(term.node, Node::Call(Op::Basis, _));
        let (first, mark) = (self.scaled()?, self.stacked);
        if !has_axis(&first) || !matches!(self.peek(0).kind, Symbol('+' | '-')) {
            return Ok(first);
        }
        self.stack(first)?;
        while self.eat(Symbol('+')) || self.peek(0).kind == Symbol('-') {
            let term = self.scaled()?;
            if !has_axis(&term) {
                return Err(self.unexpected("the axis of this term, as in 1@0+2@1"));
            }
            self.stack(term)?;
        }
        let terms = self.finish_list(mark);
        Ok(self.since(first.span, Node::Call(Op::Sum, terms)))
    }

    fn scaled(&mut self) -> Result<Expr<'a>, Error> {
        let (mut stride, depth) = (self.atom()?, self.depth);
        while is_run_time(&stride) && self.eat(Symbol('*')) {
            self.descend()?;
            let factor = self.atom()?;
            stride = self.call(stride.span, Op::Scale, &[stride, factor])?;
        }
        while self.eat(Symbol('@')) {
            self.descend()?;
            let index = self.atom()?;
            stride = self.call(stride.span, Op::Basis, &[stride, index])?;
        }
        self.depth = depth;
        Ok(stride)
    }

    fn atom(&mut self) -> Result<Expr<'a>, Error> {
        let Token { kind, span } = self.peek(0);
        let node = match (kind, self.peek(1).kind) {
            (Int(_) | Symbol('-' | '+'), _) | (Word("_"), Symbol('-')) => return self.integer(),
            (Symbol('('), _) => return self.tuple(),
            (Symbol('<'), _) => {
                let modes = self.list('>', None)?;
                return Ok(self.since(span, Node::Angle(modes)));
            }
            (Word("Sw" | "S" | "Swizzle"), Symbol('<' | '(')) => {
                return self.operation(Op::Swizzle);
            }
            (Word("o"), _) => return Err(self.unexpected("an operand")),
            (Word(name), Symbol('(')) => match (Op::named(name), self.dialect) {
                (Ok(op), _) => return self.operation(op),
                (_, Dialect::Rust) if name.starts_with(char::is_uppercase) && name != "Layout" => {
                    Node::Foreign(Foreign::Name)
                }
                _ if self.dialect.value(name).is_some() => return self.name(name),
                (Err(error), Dialect::Named(lookup)) if self.is_at_tiling() => {
                    return self.tiled(lookup, error.at(span));
                }
                (Err(error), _) => return Err(error.at(span)),
            },
            (Word("smem_ptr"), Symbol('[')) => return Err(self.unexpected("`Sw<..> o` first")),
            (Word("_"), _) => Node::Free,
            (Word(_), _) if matches!(self.dialect, Dialect::Rust) => Node::Foreign(Foreign::Name),
            (Word(word), _) => return self.name(word),
            // A pasted `rows-k` reads as one word, as `cdna3-read` does.
            (Unknown(text), _) if promise::name(text).contains('-') => {
                return Err(self.unexpected("a name without arithmetic"));
            }
            (Unknown(text), _) => {
                let number =
                    self.names.number(promise::name(text)).map_err(|error| error.at(span))?;
                Node::Input(number, promise::of(self.peek(0), self.tokens)?)
            }
            (TokenKind::Foreign(foreign), _) => Node::Foreign(foreign),
            (Symbol(_) | End, _) => return Err(self.unexpected("an integer, a tuple or a layout")),
        };
        self.next += 1;
        Ok(self.since(span, node))
    }

    /// Whether calls follow whose innermost first operand is a tiled copy or MMA.
    fn is_at_tiling(&self) -> bool {
        let call = |i: usize| match (self.peek(2 * i).kind, self.peek(2 * i + 1).kind) {
            (Word(name), Symbol('(')) => Some(name),
            _ => None,
        };
        (0..3).map_while(call).any(|name| name.starts_with("make_tiled_"))
    }

    /// Those calls. Atoms are no values of this crate, so the `lookup` works them out.
    fn tiled(&mut self, lookup: &'a dyn Lookup, unknown: Error) -> Result<Expr<'a>, Error> {
        let (start, mut count) = (self.peek(0).span, 0);
        let mut calls = [TiledCall { name: "", atom: None, operands: &[] }; 4];
        while let (Word(name), Symbol('('), true) =
            (self.peek(0).kind, self.peek(1).kind, count < calls.len())
        {
            (self.next, calls[count].name, count) = (self.next + 2, name, count + 1);
            if let (true, Word(word)) = (name.starts_with("make_tiled_"), self.peek(0).kind) {
                calls[count - 1].atom = Some(self.full_name(word));
                if !name.starts_with("make_tiled_copy_") || !self.eat(Symbol(',')) {
                    break;
                }
            }
        }
        calls[..count].reverse();
        for call in &mut calls[..count] {
            match self.peek(0).kind {
                Symbol(',') => call.operands = self.list(')', None)?,
                _ => self.expect(Symbol(')'), "`,` or `)`")?,
            }
        }
        let value = lookup.tiled(&calls[..count]).ok_or(unknown)?;
        Ok(self.since(start, Node::Value(lookup.keep(value))))
    }

    fn full_name(&mut self, word: &'t str) -> Name<'t> {
        let mut name = Name { word, part: "", width: None };
        self.next += 1;
        if let (Symbol('.'), Word(part)) = (self.peek(0).kind, self.peek(1).kind) {
            (name.part, self.next) = (part, self.next + 2);
        }
        let ahead = [0, 1, 2].map(|i| self.peek(i).kind);
        if let [Symbol('<'), Int(bits @ ..=0xffff_ffff), Symbol('>')] = ahead {
            (name.width, self.next) = (Some(bits as u32), self.next + 3);
        }
        name
    }

    fn name(&mut self, word: &'t str) -> Result<Expr<'a>, Error> {
        let (start, name) = (self.peek(0).span, self.full_name(word));
        let unknown = || Error::new(ErrorKind::UnknownName { name: Quote::of(word) });
        let Dialect::Named(lookup) = self.dialect else { return Err(unknown().at(start)) };
        let span = self.since(start, Node::Free).span;
        let value = match lookup.value(name).ok_or_else(|| unknown().at(span))? {
            Value::Symbolic(layout) => {
                Value::Symbolic(self.names.adopt(&layout).map_err(|error| error.at(span))?)
            }
            value => value,
        };
        // It is written as a chain.
        if matches!(value, Value::Map(_) | Value::Placed(_))
            || matches!(value, Value::Layout(layout) | Value::Symbolic(SymbolicLayout { layout, .. })
                if layout.swizzle().is_some())
        {
            self.chain = span;
        }
        Ok(self.since(start, Node::Value(lookup.keep(value))))
    }

    /// An integer with its sign, a negated constant, or a multiple such as `128*?n`.
    fn integer(&mut self) -> Result<Expr<'a>, Error> {
        let start = self.peek(0).span;
        self.eat(Word("_"));
        let sign = if self.eat(Symbol('-')) {
            -1
        } else {
            self.eat(Symbol('+'));
            1
        };
        let factor = match self.peek(0).kind {
            Int(value) => {
                self.next += 1;
                if !self.eat(Symbol('*')) {
                    return Ok(self.since(start, Node::Int(sign * value)));
                }
                sign * value
            }
            _ => sign,
        };
        let factor = self.since(start, Node::Int(factor));
        if !matches!(self.peek(0).kind, Word(_) | Unknown(_) | TokenKind::Foreign(_)) {
            return Err(
                self.unexpected("an integer or `?name` (in a macro, arithmetic goes in `{ }`)")
            );
        }
        self.descend()?;
        let operand = self.atom()?;
        self.depth -= 1;
        self.call(start, Op::Scale, &[factor, operand])
    }

    fn tuple(&mut self) -> Result<Expr<'a>, Error> {
        let start = self.peek(0).span;
        match self.list(')', None)? {
            [only] if only.span == self.chain => {
                let group = self.since(start, only.node);
                self.chain = group.span;
                Ok(group)
            }
            modes => Ok(self.since(start, Node::Tuple(modes))),
        }
    }

    fn operation(&mut self, op: Op) -> Result<Expr<'a>, Error> {
        let start = self.peek(0).span;
        self.next += 1;
        let close = if self.peek(0).kind == Symbol('<') { '>' } else { ')' };
        let operands = self.list(close, Some(op))?;
        let call = self.since(start, Node::Call(op.for_operands(operands), operands));
        op.signature().check_count(operands.len()).map_err(|error| error.at(call.span))?;
        match (op, operands) {
            (Op::Composition, &[swizzle, layout]) if swizzle.gives() == Some(Gives::Swizzle) => {
                self.under(start, [swizzle, layout, Expr::new(Node::Int(0))])
            }
            _ => Ok(call),
        }
    }

    /// The expressions from the opening bracket to `close`.
    fn list(&mut self, close: char, op: Option<Op>) -> Result<&'a [Expr<'a>], Error> {
        let mark = self.stacked;
        self.next += 1;
        while !self.eat(Symbol(close)) {
            let entry = match op.map(|op| op.signature().wants(self.stacked - mark)) {
                Some(Wants::Keyword { words, expected }) => self.keyword(words, expected)?,
                _ => self.applied()?,
            };
            self.stack(entry)?;
            if !self.eat(Symbol(',')) && self.peek(0).kind != Symbol(close) {
                let is_arithmetic =
                    matches!(self.peek(0).kind, Symbol('+' | '-' | '*' | '/' | '%'));
                return Err(self.unexpected(match (is_arithmetic, self.dialect, close) {
                    (true, Dialect::Rust, _) => {
                        "`,` (arithmetic goes in `{ }`, or at run time in `?( )`)"
                    }
                    (true, ..) => "`,` (give a computed integer a name of its own, such as `?ld`)",
                    (.., ')') => "`,` or `)`",
                    _ => "`,` or `>`",
                }));
            }
        }
        Ok(self.finish_list(mark))
    }

    /// One of `words`, in which `-` may stand for `_`, as its number.
    fn keyword(&mut self, words: &[&str], expected: &'static str) -> Result<Expr<'a>, Error> {
        let Token { kind, span } = self.peek(0);
        let found = if let Word(found) = kind { found } else { "" };
        let plain =
            found.bytes().map(|byte| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() });
        let number = words.iter().position(|word| word.bytes().eq(plain.clone()));
        let number = number.ok_or_else(|| self.unexpected(expected))?;
        self.next += 1;
        Ok(self.since(span, Node::Int(number as i64)))
    }
}

/// Whether `*` may follow. Arithmetic on constants is Rust's, in `{ }`.
fn is_run_time(expr: &Expr<'_>) -> bool {
    match expr.node {
        Node::Input(..) => true,
        Node::Call(_, operands) => operands.iter().any(is_run_time),
        _ => false,
    }
}

fn has_free(coordinate: &Expr<'_>) -> bool {
    match coordinate.node {
        Node::Tuple(entries) => entries.iter().any(has_free),
        node => matches!(node, Node::Free | Node::Value(Value::Coord(_))),
    }
}
