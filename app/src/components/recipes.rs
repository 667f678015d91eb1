use leptos::prelude::*;

/// Stands in for a logo: the recipe's initial, on a colour of its own.
#[component]
pub fn Monogram(recipe: String) -> impl IntoView {
    let colour = recipe.bytes().map(usize::from).sum::<usize>() % 6;
    view! {
        <span class="monogram" data-colour=colour aria-hidden="true">
            {recipe.chars().next()}
        </span>
    }
}

#[component]
pub fn FirstSteps(steps: Vec<String>) -> impl IntoView {
    view! { <ol class="steps">{steps.into_iter().map(|step| view! { <li>{step}</li> }).collect_view()}</ol> }
}
