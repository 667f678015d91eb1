use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

/// One value of each type, with which higher subjects keep things on a lower one that does not know them.
#[derive(Default)]
pub struct Shared(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Shared {
    pub fn get<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let any = Arc::clone(self.0.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())));
        any.downcast().unwrap_or_default()
    }
}
