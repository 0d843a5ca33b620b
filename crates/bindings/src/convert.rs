//! Conversions between Rust and script values: <https://webidl.spec.whatwg.org/#js-type-mapping>

use serde::Serialize;
use serde::de::DeserializeOwned;
use surefoot_dom::NodeId;
use surefoot_script::Value;

use crate::{Cx, Error, Result};

/// The longest sequence that a native function takes.
const MAX_SEQUENCE: u32 = 1 << 24;

/// Any `BufferSource` coming in, a `Uint8Array` going out.
pub struct Bytes(pub Vec<u8>);

/// Plain data, carried as JSON.
pub struct Json<T>(pub T);

/// The remaining arguments.
pub struct Rest<T>(pub Vec<T>);

pub trait FromJs: Sized {
    /// Whether a method that takes this throws when it is left out.
    const REQUIRED: bool = true;

    fn from_js(cx: &Cx, value: &Value) -> Result<Self>;

    /// Converts the first of `arguments`.
    #[inline]
    fn from_arguments(cx: &Cx, arguments: &[Value]) -> Result<Self> {
        Self::from_js(cx, arguments.first().unwrap_or(&Value::UNDEFINED))
    }
}

pub trait IntoJs {
    fn into_js(self, cx: &Cx) -> Result<Value>;
}

macro_rules! from_js {
    ($($type:ty: |$cx:pat_param, $value:ident| $body:expr;)*) => {$(
        impl FromJs for $type {
            fn from_js($cx: &Cx, $value: &Value) -> Result<Self> {
                Ok($body)
            }
        }
    )*};
}

from_js! {
    String: |cx, value| cx.realm.to_string(value)?;
    i32: |cx, value| cx.realm.to_i32(value)?;
    u32: |cx, value| cx.realm.to_i32(value)? as u32;
    f64: |cx, value| cx.realm.to_f64(value)?;
    f32: |cx, value| cx.realm.to_f64(value)? as f32;
    Bytes: |cx, value| Bytes(cx.realm.to_bytes(value)?);
    NodeId: |cx, value| cx.node(value).ok_or_else(|| Error::type_error("parameter is not of type 'Node'."))?;
}

impl FromJs for bool {
    const REQUIRED: bool = false;

    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        Ok(cx.realm.to_bool(value))
    }
}

impl FromJs for Value {
    const REQUIRED: bool = false;

    fn from_js(_: &Cx, value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl<T: FromJs> FromJs for Option<T> {
    const REQUIRED: bool = false;

    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        if value.is_nullish() { Ok(None) } else { T::from_js(cx, value).map(Some) }
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        let length = u32::from_js(cx, &cx.realm.get(value, c"length")?)?;
        if length > MAX_SEQUENCE {
            return Err(Error::range_error("The sequence is too long."));
        }
        (0..length).map(|index| T::from_js(cx, &cx.realm.get_index(value, index)?)).collect()
    }
}

impl<T: FromJs> FromJs for Rest<T> {
    const REQUIRED: bool = false;

    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        Self::from_arguments(cx, std::slice::from_ref(value))
    }

    fn from_arguments(cx: &Cx, arguments: &[Value]) -> Result<Self> {
        arguments.iter().map(|value| T::from_js(cx, value)).collect::<Result<_>>().map(Rest)
    }
}

impl<T: DeserializeOwned> FromJs for Json<T> {
    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        serde_json::from_str(&cx.realm.to_json(value)?).map(Json).map_err(|error| Error::type_error(error.to_string()))
    }
}

macro_rules! into_js {
    ($($type:ty: |$value:pat_param, $cx:pat_param| $body:expr;)*) => {$(
        impl IntoJs for $type {
            #[inline]
            fn into_js(self, $cx: &Cx) -> Result<Value> {
                let $value = self;
                Ok($body)
            }
        }
    )*};
}

into_js! {
    (): |(), _| Value::UNDEFINED;
    Value: |value, _| value;
    bool: |value, _| value.into();
    i32: |value, _| value.into();
    u32: |value, _| value.into();
    usize: |value, _| (value as f64).into();
    f64: |value, _| value.into();
    f32: |value, _| f64::from(value).into();
    String: |text, cx| cx.string(&text);
    &str: |text, cx| cx.string(text);
    Bytes: |bytes, cx| cx.realm.bytes(&bytes.0);
}

impl IntoJs for NodeId {
    #[inline]
    fn into_js(self, cx: &Cx) -> Result<Value> {
        cx.try_wrap(self)
    }
}

impl<T: IntoJs> IntoJs for Option<T> {
    fn into_js(self, cx: &Cx) -> Result<Value> {
        self.map_or(Ok(Value::NULL), |value| value.into_js(cx))
    }
}

impl<T: IntoJs> IntoJs for Result<T> {
    fn into_js(self, cx: &Cx) -> Result<Value> {
        self?.into_js(cx)
    }
}

impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js(self, cx: &Cx) -> Result<Value> {
        Ok(cx.realm.array(self.into_iter().map(|item| item.into_js(cx)).collect::<Result<_>>()?))
    }
}

impl<A: IntoJs, B: IntoJs> IntoJs for (A, B) {
    fn into_js(self, cx: &Cx) -> Result<Value> {
        Ok(cx.realm.array(vec![self.0.into_js(cx)?, self.1.into_js(cx)?]))
    }
}

impl<T: Serialize> IntoJs for Json<T> {
    fn into_js(self, cx: &Cx) -> Result<Value> {
        let json = serde_json::to_string(&self.0).map_err(|error| Error::type_error(error.to_string()))?;
        Ok(cx.realm.parse_json(json)?)
    }
}
